/** The shared fields of the rules for secrets of no particular provider. */
export const SECRET_FIELD = {
  type: "generic_secret_field",
  category: "credential",
  confidence: 0.82,
} as const;
