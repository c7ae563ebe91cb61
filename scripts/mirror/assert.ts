import strict from "node:assert/strict";

// Replaces the few functions of `@std/assert` that node:assert matches.

export function assert(condition: unknown, message?: string): asserts condition {
  strict.ok(condition, message ?? "Expected a truthy value");
}

export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  if (message === undefined) strict.deepEqual(actual, expected);
  else strict.deepEqual(actual, expected, `${message}\nActual: ${Deno.inspect(actual)}`);
}

export function assertNotEquals<T>(actual: T, expected: T, message?: string): void {
  strict.notDeepEqual(actual, expected, message ?? `Expected other than ${Deno.inspect(actual)}`);
}

export function assertMatch(actual: string, expected: RegExp, message = ""): void {
  assert(expected.test(actual), `Expected ${Deno.inspect(actual)} to match ${expected} ${message}`);
}

export function assertStringIncludes(actual: string, expected: string, message = ""): void {
  assert(actual.includes(expected), `Expected "${actual}" to contain "${expected}" ${message}`);
}

export function assertThrows(
  action: () => unknown,
  errorClass: abstract new (...args: never[]) => Error = Error,
  messageIncludes = "",
): void {
  strict.throws(
    action,
    (error) => error instanceof errorClass && error.message.includes(messageIncludes),
  );
}

export function assertRejects(
  action: () => Promise<unknown>,
  errorClass: abstract new (...args: never[]) => Error = Error,
  messageIncludes = "",
): Promise<void> {
  return strict.rejects(
    action,
    (error) => error instanceof errorClass && error.message.includes(messageIncludes),
  );
}
