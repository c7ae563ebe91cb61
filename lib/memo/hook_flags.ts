/** Makes Stop leave `Last Updated` unchanged. */
export const NO_STAMP_FLAG = "--no-stamp";

/** Makes PreCompact append a line to each active slot. */
export const MARK_SLOTS_FLAG = "--mark-slots";
