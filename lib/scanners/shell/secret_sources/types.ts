/**
 * - `value`: the secret itself, with no name beside it, as a key file or `pass show` gives
 * - `document`: names and values, of which some are secret, as `.env` or `printenv` gives
 */
export type SecretFormat = "value" | "document";

export interface SecretSource {
  kind: "variable" | "environment" | "file" | "manager" | "field";
  /** The variable name, absolute file path, program name or field name. */
  name: string;
  format: SecretFormat;
}

export interface SecretUsage {
  /** Sources whose text may reach the output, each with the format that it has there. */
  printed: SecretSource[];
  /** Sources that are only passed to a program, a variable or a file. */
  used: SecretSource[];
  /** True if the output consists of secret values alone, with no text from anything else. */
  isBareValue: boolean;
  /** False if part of the command was not analyzed, so that the lists may lack sources. */
  isComplete: boolean;
}
