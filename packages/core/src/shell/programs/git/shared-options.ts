import type { OptionLists } from "../option-lists.js";

/** How much a command prints. */
export const COMMON: OptionLists = { flag: "-q --quiet, -v --verbose" };

/** The message of a commit or a tag. */
export const MESSAGE: OptionLists = { text: "-m --message, --cleanup", read: "-F --file" };

/** The key that signs a commit. */
export const SIGNING: OptionLists = { attached: "-S --gpg-sign" };

/** The options of the commands that merge. */
export const MERGING: OptionLists = {
  text: "-s --strategy, -X --strategy-option, --cleanup",
  attached: "-S --gpg-sign",
  flag: "--no-verify, --verify, --squash, --ff, --no-ff, --ff-only, -q --quiet, -v --verbose",
};
