export const ASK_USER_ADVICE = {
  en: "Ask the user to make this change in their own terminal",
  zh: "请用户在自己的终端中进行此更改",
};
