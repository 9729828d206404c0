/** Toolroom's own advice, which has its commands between backticks. */
export function Mend({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));
}
