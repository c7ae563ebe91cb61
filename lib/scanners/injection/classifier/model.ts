// The model is a logistic regression: BIAS plus the scaled sum of a passage's feature weights.

export const BIAS = -3;
/** Weights are stored as signed bytes, in multiples of this. */
export const WEIGHT_UNIT = 0.05;

export function encodeWeights(weights: Float32Array): string {
  const bytes = Array.from(weights, (weight) => {
    const units = Math.max(-127, Math.min(127, Math.round(weight / WEIGHT_UNIT)));
    return String.fromCharCode(units & 0xff);
  });
  return btoa(bytes.join(""));
}

export function decodeWeights(base64: string): Int8Array {
  const binary = atob(base64);
  const weights = new Int8Array(binary.length);
  for (let index = 0; index < binary.length; index++) weights[index] = binary.charCodeAt(index);
  return weights;
}
