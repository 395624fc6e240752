/** The settings that a board adds to those of every table. */

/** @type {import("../../table/shell.js").View["settings"]} */
export const PREFERENCES = {
  cloth: {
    label: "Board",
    choices: [
      ["baize", "Baize"],
      ["maple", "Maple"],
      ["midnight", "Midnight"],
    ],
  },
  colour: {
    label: "Your men",
    choices: [
      ["dealt", "As dealt"],
      ["light", "White"],
      ["dark", "Black"],
    ],
  },
  home: {
    label: "Direction",
    choices: [
      ["left", "Clockwise"],
      ["right", "Anticlockwise"],
    ],
  },
  notation: {
    label: "Notation",
    choices: [
      ["usual", "13/7 8/7"],
      ["scarne", "Scarne's: B12-W7"],
    ],
  },
  tutor: { label: "Tutor", hint: "Against bots: it warns you before a blunder, and gives hints." },
  pips: { label: "Show pip counts" },
  autoRoll: { label: "Roll automatically", hint: "You will not be asked whether to double." },
  autoForced: { label: "Make forced plays for me" },
  autoBearOff: {
    label: "Bear off for me in a race",
    hint: "Whenever every die takes a man off, or there is no choice.",
  },
  upright: { label: "Stand the board upright on a tall screen", hint: "The men are larger that way." },
};
