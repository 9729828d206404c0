// Controls, formatting and direction marks, unusual spaces, and the letters and braille cell that draw nothing.
const INVISIBLE_RUN = /((?:(?![ \t\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])+)/u;

export interface Piece {
  text: string;
  /** `text` names the characters that stood here, as in `U+202E`. */
  invisible: boolean;
}

/** Splits text so that nothing in it can hide, or reorder what is around it. */
export function exposeInvisible(text: string): Piece[] {
  return text
    .split(INVISIBLE_RUN)
    .map((part, index) => (index % 2 ? { text: codePoints(part), invisible: true } : { text: part, invisible: false }))
    .filter((piece) => piece.text !== "");
}

/** The same for places that take only a string, such as an `<option>`. */
export function spellInvisible(text: string): string {
  return exposeInvisible(text)
    .map((piece) => (piece.invisible ? `[${piece.text}]` : piece.text))
    .join("");
}

function codePoints(run: string): string {
  const hex = (character: string) => (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return Array.from(run, (character) => `U+${hex(character)}`).join(" ");
}
