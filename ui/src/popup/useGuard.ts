import { useCallback, useEffect, useLayoutEffect, useState, type MouseEvent } from "react";
import { Guard } from "./guard";

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio])";

export interface Guarded {
  armed: boolean;
  focused: boolean;
  confirmation: string | null;
  type: (confirmation: string) => void;
  /** Whether this activation of Approve counts. */
  allows: (click: MouseEvent) => boolean;
}

/** Feeds the window's input to a guard that lives as long as the calling component. */
export function useGuard(): Guarded {
  const [guard] = useState(() => new Guard());
  const [seen, setSeen] = useState(() => look(guard));
  const refresh = useCallback(() => setSeen(look(guard)), [guard]);

  useLayoutEffect(() => {
    const listeners = new AbortController();
    function on<Type extends keyof WindowEventMap>(
      type: Type,
      capture: boolean,
      tell: (event: WindowEventMap[Type]) => void,
    ) {
      const listener = (event: WindowEventMap[Type]) => {
        tell(event);
        refresh();
      };
      window.addEventListener(type, listener, { capture, signal: listeners.signal });
    }

    // Capturing these two would also report focus moving between controls.
    on("focus", false, () => guard.focus(performance.now()));
    on("blur", false, () => guard.blur());
    on("pointerdown", true, () => guard.pointerDown(performance.now()));
    on("keydown", true, (event) => {
      const stroke = {
        // WebKitGTK has no name for the key of Shift+Tab.
        key: event.code === "Tab" ? "Tab" : event.key,
        repeat: event.repeat,
        shortcut: event.ctrlKey || event.metaKey,
        inTextField: event.target instanceof Element && event.target.matches(TEXT_FIELDS),
      };
      if (!guard.keyDown(stroke, performance.now())) event.preventDefault();
    });

    // The wait counts from the first frame: on a busy machine the request can be slow to appear.
    const frame = requestAnimationFrame(() => {
      if (document.hasFocus()) guard.focus(performance.now());
      refresh();
    });
    return () => {
      listeners.abort();
      cancelAnimationFrame(frame);
    };
  }, [guard, refresh]);

  useEffect(() => {
    if (seen.armed || !seen.focused) return;
    const timer = setTimeout(refresh, guard.armsAt - performance.now());
    return () => clearTimeout(timer);
  }, [guard, seen, refresh]);

  return {
    ...seen,
    type(confirmation) {
      guard.type(confirmation);
      refresh();
    },
    allows(click) {
      // `detail` counts pointer clicks, and is 0 for a key or assistive technology.
      const allowed = guard.approve(click.detail > 0 ? "pointer" : "keyboard", performance.now());
      refresh();
      return allowed;
    },
  };
}

function look(guard: Guard) {
  return { armed: guard.armed(performance.now()), focused: guard.armsAt < Infinity, confirmation: guard.confirmation };
}
