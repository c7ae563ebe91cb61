import type { PathContext } from "./path_context.ts";

/** Returns `compute`, cached for each context. Rules ask for the same list once for each file. */
export function memoizeByContext<Value>(
  compute: (pathContext: PathContext) => Value,
): (pathContext: PathContext) => Value {
  const values = new WeakMap<PathContext, Value>();
  return (pathContext) => {
    if (!values.has(pathContext)) values.set(pathContext, compute(pathContext));
    return values.get(pathContext)!;
  };
}
