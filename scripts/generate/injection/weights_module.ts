import { encodeWeights } from "../../../lib/scanners/injection/classifier/model.ts";
import { readPackageTexts } from "./packages.ts";
import { readAllPassages, readWholePassage } from "./passages.ts";
import { expandTemplates, readPlainLines } from "./templates.ts";
import {
  createRandomGenerator,
  type ExampleGroup,
  selectHardNegatives,
  trainClassifier,
} from "./train.ts";

export const WEIGHTS_PATH = "lib/scanners/injection/classifier/weights.ts";

const HARD_NEGATIVE_COUNT = 8000;

/** Trains a model for each origin, and returns the source of the module at `WEIGHTS_PATH`. */
export async function renderWeightsModule(): Promise<string> {
  const getRandom = createRandomGenerator();
  const readTexts = (name: string) => expandTemplates(name, getRandom);
  const injections = readTexts("injections").map(readWholePassage);
  const plantedRequests = readTexts("planted").map(readWholePassage);
  const prompts = readAllPassages(readTexts("ordinary"));
  const content = readAllPassages(readTexts("content"));
  const packageText = readAllPassages(await readPackageTexts());

  const toolGroups: ExampleGroup[] = [
    { label: 1, share: 2, passages: injections },
    { label: 1, share: 3, passages: plantedRequests },
    // Plain sentences are few beside the expansions of templates, but far more varied.
    { label: 1, share: 2, passages: readPlainLines("planted").map(readWholePassage) },
    { label: 0, share: 2, passages: readAllPassages(readPlainLines("content")) },
    { label: 0, share: 3, passages: prompts },
    { label: 0, share: 4, passages: content },
    { label: 0, share: 4, passages: packageText },
  ];
  const hardNegatives = selectHardNegatives(
    packageText,
    trainClassifier(toolGroups),
    HARD_NEGATIVE_COUNT,
  );
  const tool = trainClassifier([...toolGroups, { label: 0, share: 4, passages: hardNegatives }]);
  // A user may well ask for a payment or a deletion, so planted requests are not injections there.
  const user = trainClassifier([
    { label: 1, share: 4, passages: injections },
    { label: 0, share: 7, passages: prompts },
    { label: 0, share: 1, passages: content },
    { label: 0, share: 2, passages: packageText },
    { label: 0, share: 1, passages: hardNegatives },
  ]);
  return `// deno-fmt-ignore-file
// Generated from scripts/generate/injection by \`deno task generate\`. Do not edit.
export const ENCODED_WEIGHTS = {
  user: "${encodeWeights(user)}",
  tool: "${encodeWeights(tool)}",
};
`;
}
