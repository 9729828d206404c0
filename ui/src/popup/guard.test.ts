import { describe, expect, test } from "vitest";
import { CALM_MS, Guard, type Keystroke } from "./guard";

/** Someone at a popup that has just taken focus. */
class Hands {
  readonly guard = new Guard();
  now = 0;

  constructor() {
    this.guard.focus(this.now);
  }

  wait(ms = CALM_MS): this {
    this.now += ms;
    return this;
  }

  click(heldMs = 80): boolean {
    this.guard.pointerDown(this.now);
    return this.guard.approve("pointer", this.wait(heldMs).now);
  }

  key(key: string, how: Partial<Keystroke> = {}): boolean {
    return this.guard.keyDown({ key, repeat: false, shortcut: false, inTextField: false, ...how }, this.now);
  }

  /** The worst case: the key lands on Approve itself. */
  pressOnApprove(key: string, how: Partial<Keystroke> = {}): boolean {
    return this.key(key, how) && ["Enter", " "].includes(key) && this.guard.approve("keyboard", this.now);
  }

  confirm(word: string): this {
    this.pressOnApprove("Enter");
    for (const letter of word) this.key(letter, { inTextField: true });
    this.guard.type(word);
    this.key("Tab", { inTextField: true });
    return this;
  }
}

describe("the pointer", () => {
  test("approves after a calm moment, and not before", () => {
    expect(new Hands().wait(CALM_MS - 1).click(0)).toBe(false);
    expect(new Hands().wait().click()).toBe(true);
  });

  test("never approves in a stream of clicks that began elsewhere", () => {
    const hands = new Hands();
    expect(Array.from({ length: 50 }, () => hands.wait(400).click())).not.toContain(true);
  });

  test("does not approve by a press that began too early, however long it is held", () => {
    expect(new Hands().click(5 * CALM_MS)).toBe(false);
  });

  test("approves once on a double click", () => {
    const hands = new Hands().wait();
    expect([hands.click(), hands.click()]).toEqual([true, false]);
  });

  test("only wakes a window that had no focus", () => {
    const hands = new Hands().wait();
    hands.guard.blur();
    expect([hands.wait(60_000).click(), hands.wait().click()]).toEqual([false, true]);
  });

  test("waits again when focus returns", () => {
    const hands = new Hands().wait(60_000);
    hands.guard.focus(hands.now);
    expect(hands.click()).toBe(false);
  });
});

describe("the keyboard", () => {
  test.each(["Enter", " "])("approves with %j once the word is typed", (key) => {
    expect(new Hands().wait().confirm("Approve").pressOnApprove(key)).toBe(true);
  });

  test.each(["", "y", "yes", "approved"])("does not take %j for the word", (word) => {
    expect(new Hands().wait().confirm(word).pressOnApprove("Enter")).toBe(false);
  });

  test("does nothing with a repeating key, even after the word", () => {
    expect(new Hands().wait().confirm("approve").pressOnApprove("Enter", { repeat: true })).toBe(false);
  });

  test("forgets the word when the window loses focus", () => {
    const hands = new Hands().wait().confirm("approve");
    hands.guard.blur();
    hands.guard.focus(hands.now);
    expect(hands.wait().pressOnApprove("Enter")).toBe(false);
  });

  test("swallows every key of someone who goes on typing", () => {
    const hands = new Hands();
    const passed = ["g", "Tab", " ", "Enter", "Tab", "Tab", "Enter"].filter((key) => hands.wait(300).key(key));
    expect(passed).toEqual([]);
  });

  test("takes a letter outside a field for typing that resumed", () => {
    const hands = new Hands().wait();
    expect([hands.key("l"), hands.key("Tab")]).toEqual([false, false]);
  });

  test("lets a reader scroll and copy without disarming", () => {
    const hands = new Hands().wait();
    const passed = [hands.key("ArrowDown", { repeat: true }), hands.key("c", { shortcut: true }), hands.click()];
    expect(passed).toEqual([true, true, true]);
  });

  test("never approves by any five keys at any pace", () => {
    const moves = ["Tab", "Enter", " ", "y"].flatMap((key) => [50, 2 * CALM_MS].map((pause) => ({ key, pause })));
    const sequences = (length: number): (typeof moves)[] =>
      length === 0 ? [[]] : sequences(length - 1).flatMap((rest) => moves.map((move) => [move, ...rest]));
    const approving = sequences(5).filter((sequence) => {
      const hands = new Hands();
      return sequence.some(({ key, pause }) => hands.wait(pause).pressOnApprove(key));
    });
    expect(approving).toEqual([]);
  });
});
