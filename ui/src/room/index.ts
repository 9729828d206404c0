// Mounts the room, and paints it only when something has changed.

import "./room.css";

import { Buttons } from "./buttons";
import { Input } from "./input";
import { Brush } from "./paint/brush";
import { paintFrame } from "./paint/frame";
import { Pictures } from "./paint/pictures";
import type { Room, RoomEvents, Scene } from "./scene";
import { Viewport } from "./viewport";
import { World } from "./world";

const TYPING_BEAT_MS = 180;

export function mountRoom(container: HTMLElement, events: RoomEvents): Room {
  const mounted = new AbortController();
  const { signal } = mounted;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const world = new World();
  const viewport = new Viewport(container);
  const buttons = new Buttons(viewport);
  const pictures = new Pictures(redraw);
  const brush = new Brush(viewport.canvas, pictures);
  const input = new Input({ world, viewport, buttons, events, redraw }, signal);
  let frame: number | null = null;
  let timer: number | undefined;

  function redraw(): void {
    if (signal.aborted) return;
    frame ??= requestAnimationFrame(() => {
      frame = null;
      input.scrollAtEdge();
      paint();
    });
  }

  function paint(): void {
    if (!pictures.ready) return;
    const nowMs = performance.now();
    const beat = reducedMotion.matches ? 0 : Math.floor(nowMs / TYPING_BEAT_MS);
    brush.begin(viewport.zoom, viewport.scroll);
    paintFrame(brush, world, { nowMs, beat });

    clearTimeout(timer);
    const endMs = world.activity.nextEndMs(nowMs);
    if (endMs === null) return;
    const waitMs = reducedMotion.matches ? endMs - nowMs : TYPING_BEAT_MS - (nowMs % TYPING_BEAT_MS);
    if (Number.isFinite(waitMs)) timer = window.setTimeout(redraw, waitMs);
  }

  function show(scene: Scene): void {
    world.show(scene, viewport.fit(scene), performance.now());
    pictures.keepIcons(scene.tools);
    buttons.follow(world);
    redraw();
  }

  function refit(): void {
    show(world.scene);
    // Resizing cleared the canvas, and the next frame would come one blank frame too late.
    paint();
  }

  /** Moving to another monitor changes the pixel ratio without changing any size. */
  function watchPixelRatio(): void {
    const onChange = () => {
      refit();
      watchPixelRatio();
    };
    matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`).addEventListener("change", onChange, {
      once: true,
      signal,
    });
  }

  const sizes = new ResizeObserver(refit);
  sizes.observe(viewport.root);
  watchPixelRatio();
  reducedMotion.addEventListener("change", redraw, { signal });
  document.fonts.addEventListener("loadingdone", redraw, { signal });
  void Brush.loadFont().then(redraw);

  return {
    show,
    destroy() {
      mounted.abort();
      sizes.disconnect();
      clearTimeout(timer);
      if (frame !== null) cancelAnimationFrame(frame);
      viewport.root.remove();
    },
  };
}
