import { basename } from "pathe";
import { resolveUserPath } from "../../config/paths.ts";
import type { Settings } from "../../config/table.ts";
import { getErrorMessage } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import type { SkillDiscovery } from "../../core/skill_discovery.ts";
import { createBuiltinEngine } from "../../engines/builtin.ts";
import { ADAPTERS, defaultAdapter } from "../../hosts/registry.ts";
import { tryRealPath } from "../../ledger/content/inventory.ts";
import { listSkillDirectories } from "../../ledger/discovery/directories.ts";
import { findAllSkills, type SkippedDirectory } from "../../ledger/discovery/lookup.ts";
import { readSkillHeader, SKILL_FILE } from "../../ledger/discovery/skill_file.ts";
import { formatDisplayText, type RedactText } from "../../ledger/explanation.ts";
import { PASSPHRASE_VARIABLE } from "../../ledger/records/keys.ts";
import { LedgerStore } from "../../ledger/records/store.ts";
import { type LedgerWriter, withLedgerWriter } from "../../ledger/records/writer.ts";
import { getPathVariants, resolveSkill, type Skill } from "../../ledger/resolve_skill.ts";
import { LEDGER_MESSAGES, type LedgerMessages } from "../../messages/ledger.ts";
import { pathExists } from "../../platform/files.ts";
import { printError } from "../../platform/stdio.ts";
import { Redactor } from "../../redaction/redactor.ts";
import { UsageError } from "../framework/command.ts";

/** The state that the subcommands of `skill-ledger` share. */
export class LedgerContext {
  readonly store: LedgerStore;
  readonly redactor: Redactor;
  readonly redactText: RedactText;
  readonly messages: LedgerMessages;
  #links: Map<string | undefined, string[]> | undefined;

  constructor(
    readonly settings: Settings,
    readonly host: Host,
    readonly discovery: SkillDiscovery,
  ) {
    this.redactor = new Redactor(createBuiltinEngine(settings));
    this.messages = LEDGER_MESSAGES[settings.language];
    this.store = new LedgerStore(settings.paths);
    this.redactText = (text) => this.redactor.redactText(text);
  }

  /** Runs `action` with the ledger locked and the signing key loaded. */
  withWriter<T>(action: (writer: LedgerWriter) => Promise<T>): Promise<T> {
    return withLedgerWriter(this.store, action, this.settings.environment[PASSPHRASE_VARIABLE]);
  }

  /** Runs `action` on the skill at the path `argument`. Errors start with "Cannot `verb`". */
  async runWithSkill<T>(
    verb: string,
    argument: string | undefined,
    action: (skill: Skill) => Promise<T>,
  ): Promise<T> {
    if (!argument) throw new UsageError("DIR must not be empty");
    const path = resolveUserPath(argument, this.settings.paths);
    const directory = basename(path) === SKILL_FILE ? path.slice(0, -SKILL_FILE.length - 1) : path;
    try {
      const skill = await this.#resolveDirectory(directory);
      if (skill.historyId === undefined) requireSkillFile(skill);
      const { loadError } = await readSkillHeader(this.discovery, directory);
      if (loadError !== undefined) {
        printError(`agent-sec: ${this.host.displayName} does not load this skill: ${loadError}`);
      }
      return await action(skill);
    } catch (error) {
      const failure = `Cannot ${verb} ${directory}: ${getErrorMessage(error)}`;
      throw new Error(await formatDisplayText(failure, this.redactText, Infinity));
    }
  }

  /** Returns each skill that the host would find, and the directories that contain none. */
  async discoverSkills(): Promise<
    { skills: Skill[]; skipped: SkippedDirectory[] }
  > {
    const { directories, skipped } = await findAllSkills(this.discovery);
    const skills = new Map<string, Skill>();
    for (const directory of directories) {
      const skill = await this.#resolveDirectory(directory);
      if (!skills.has(skill.path)) skills.set(skill.path, skill);
    }
    return { skills: [...skills.values()], skipped };
  }

  /** Returns the discovered skills, plus the managed ones that are elsewhere or deleted. */
  async listAllSkills(): ReturnType<LedgerContext["discoverSkills"]> {
    const { skills, skipped } = await this.discoverSkills();
    const identities = new Map(
      this.store.listIdentities().map((identity) => [identity.id, identity]),
    );
    const discoveredPaths = new Set(skills.map(({ path }) => path));
    const resolvedHistoryIds = new Set(skills.map(({ historyId }) => historyId));
    for (const id of this.store.listHistoryIds()) {
      const { path = this.store.getHistoryDirectory(id), name = id, locations = [] } =
        identities.get(id) ?? {};
      const isMoved = resolvedHistoryIds.has(id) && !(identities.has(id) && pathExists(path));
      if (!discoveredPaths.has(path) && !isMoved) {
        skills.push({ path, name, locations, historyId: id });
      }
    }
    return { skills, skipped };
  }

  async #resolveDirectory(directory: string): Promise<Skill> {
    const { name = basename(directory) } = await readSkillHeader(this.discovery, directory);
    const skill = await resolveSkill(this.store, this.discovery, directory, name);
    return {
      ...skill,
      locations: [...new Set([...skill.locations, ...this.#findLinksTo(skill.path)])],
    };
  }

  /** Returns the root entries that resolve to `path`. Recording them detects a retargeted link. */
  #findLinksTo(path: string): string[] {
    if (this.#links === undefined) {
      this.#links = new Map();
      for (const directory of listSkillDirectories(this.discovery)) {
        const target = tryRealPath(directory);
        this.#links.set(target, [...this.#links.get(target) ?? [], ...getPathVariants(directory)]);
      }
    }
    return this.#links.get(path) ?? [];
  }
}

export async function createLedgerContext(
  settings: Settings,
  hostId?: string,
): Promise<LedgerContext> {
  const host = ADAPTERS.find(({ id }) => id === hostId) ?? defaultAdapter;
  const discovery = await host.getSkillDiscovery!(settings.paths, settings.environment);
  return new LedgerContext(settings, host, discovery);
}

export function requireSkillFile({ path }: Pick<Skill, "path">): void {
  if (!pathExists(path)) throw new Error("it does not exist");
  if (!pathExists(`${path}/${SKILL_FILE}`)) {
    throw new Error(`it is not a directory with a ${SKILL_FILE}`);
  }
}

/** Returns `historyId`, or throws if the skill is not managed. */
export function requireHistoryId({ historyId }: Skill): string {
  if (historyId === undefined) throw new Error("it is not managed; scan it first");
  return historyId;
}
