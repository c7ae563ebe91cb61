export type Language = "en" | "zh";

/** A message in each supported language, for code that does not know the language yet. */
export type Localized = Readonly<Record<Language, string>>;

/** Builds one text for each language from parts that are already localized. */
export function localize(build: (language: Language) => string): Localized {
  return { en: build("en"), zh: build("zh") };
}
