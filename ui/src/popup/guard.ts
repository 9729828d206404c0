/** How long the window must have focus, with hands off, before anything can approve. */
export const CALM_MS = 900;

export const CONFIRMATION = "approve";

const OPERATING_KEYS = new Set(["Tab", "Enter", " ", "Shift", "Control", "Alt", "Meta", "CapsLock"]);
const SCROLLING_KEYS = /^(Arrow|Page|Home$|End$)/;

export interface Keystroke {
  key: string;
  repeat: boolean;
  /** Control or Command is down, as for copying. */
  shortcut: boolean;
  inTextField: boolean;
}

/**
 * Tells a deliberate approval of one request from input that was meant for another app. The popup
 * appears unannounced, under whatever the CEO's hands are doing.
 *
 * Timing settles it for the pointer: input restarts the wait, so a stream of it never gets through.
 * Timing cannot settle it for the keyboard, since people pause and then press Tab and Enter, so
 * there the CEO also types a word.
 */
export class Guard {
  /** Null while the window does not have focus. */
  #calmSince: number | null = null;
  #pointerPressed = false;
  #confirmation: string | null = null;

  /** When approving becomes possible if nothing more happens; never, without focus. */
  get armsAt(): number {
    return this.#calmSince === null ? Infinity : this.#calmSince + CALM_MS;
  }

  /** What has been typed to confirm, or null while nobody is asked to. */
  get confirmation(): string | null {
    return this.#confirmation;
  }

  armed(now: number): boolean {
    return now >= this.armsAt;
  }

  focus(now: number) {
    this.#disarm(now);
  }

  blur() {
    this.#disarm(null);
  }

  pointerDown(now: number) {
    if (this.armed(now)) this.#pointerPressed = true;
    else this.#disarm(now);
  }

  /** Whether the key may have its usual effect. */
  keyDown(stroke: Keystroke, now: number): boolean {
    const writing = stroke.inTextField && stroke.key !== "Tab";
    const deliberate = this.armed(now) && (writing || fitsThePopup(stroke));
    this.#pointerPressed = false;
    if (!deliberate) this.#disarm(now);
    return deliberate || writing;
  }

  type(confirmation: string) {
    if (this.#confirmation !== null) this.#confirmation = confirmation;
  }

  /** Approve was activated: whether that counts. By keyboard, the first time asks for the word. */
  approve(by: "pointer" | "keyboard", now: number): boolean {
    if (!this.armed(now)) return false;
    if (by === "keyboard") this.#confirmation ??= "";
    const meant = by === "pointer" ? this.#pointerPressed : this.#confirmation?.toLowerCase() === CONFIRMATION;
    if (meant) this.#disarm(now);
    return meant;
  }

  #disarm(calmSince: number | null) {
    this.#calmSince = calmSince;
    this.#pointerPressed = false;
    this.#confirmation = null;
  }
}

function fitsThePopup({ key, repeat, shortcut }: Keystroke): boolean {
  return SCROLLING_KEYS.test(key) || (!repeat && (shortcut || OPERATING_KEYS.has(key)));
}
