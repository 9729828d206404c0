// The window onto the building: a canvas under a scrolling layer of buttons, and the sums between their units.

import { contains, type Point, type Rect, type Size } from "./geometry";
import { fitZoom, layOut, viewAt } from "./layout";
import type { Scene } from "./scene";
import { cssColor } from "./sprites";

/** Below this, names and icons are too small to read. */
const MIN_ZOOM_CSS_PX = 2;
const SCROLLBAR_CSS_PX = 10;

export class Viewport {
  readonly root = element("div", "room");
  readonly canvas = element("canvas", "room-canvas");
  readonly scroller = element("div", "room-scroller");
  /** As large as the building. */
  readonly floor = element("div", "room-floor");
  /** Device pixels to one art pixel. */
  zoom = 1;

  constructor(container: HTMLElement) {
    this.root.style.setProperty("--room-ink", cssColor("ink"));
    this.root.style.setProperty("--room-light", cssColor("white"));
    this.root.style.setProperty("--room-thumb", cssColor("slate2"));
    this.root.style.setProperty("--room-scrollbar", `${String(SCROLLBAR_CSS_PX)}px`);
    this.canvas.setAttribute("aria-hidden", "true");
    this.scroller.append(this.floor);
    this.root.append(this.canvas, this.scroller);
    container.append(this.root);
  }

  /** In whole device pixels. */
  get scroll(): Point {
    const { scrollLeft, scrollTop } = this.scroller;
    return { x: Math.round(scrollLeft * devicePixelRatio), y: Math.round(scrollTop * devicePixelRatio) };
  }

  /** Follows the container's size, picks a zoom for the scene, and returns the view to lay it out in. */
  fit(scene: Scene): Size {
    const { width, height } = this.root.getBoundingClientRect();
    const screen = { w: Math.floor(width * devicePixelRatio), h: Math.floor(height * devicePixelRatio) };
    // Setting a canvas's size clears it, even when the size is the same.
    if (this.canvas.width !== screen.w) this.canvas.width = screen.w;
    if (this.canvas.height !== screen.h) this.canvas.height = screen.h;
    place(this.canvas, { x: 0, y: 0, ...screen }, 1 / devicePixelRatio);

    this.zoom = fitZoom(scene, screen, Math.max(1, Math.floor(MIN_ZOOM_CSS_PX * devicePixelRatio)));
    const view = viewAt(screen, this.zoom);
    const { size } = layOut(scene, view);
    const scrollbar = SCROLLBAR_CSS_PX * devicePixelRatio;
    return viewAt(
      { w: screen.w - (size.h > view.h ? scrollbar : 0), h: screen.h - (size.w > view.w ? scrollbar : 0) },
      this.zoom,
    );
  }

  /** Lays an element over a part of the building. */
  cover(cover: HTMLElement, rect: Rect): void {
    place(cover, rect, this.zoom / devicePixelRatio);
  }

  /** Where the view is in the window, in CSS pixels. */
  bounds(): Rect {
    const { x, y } = this.scroller.getBoundingClientRect();
    return { x, y, w: this.scroller.clientWidth, h: this.scroller.clientHeight };
  }

  /** The art pixel under a point of the window, or null outside the view. */
  locate(client: Point): Point | null {
    const bounds = this.bounds();
    if (!contains(bounds, client)) return null;
    const { x, y } = this.scroll;
    return {
      x: Math.floor(((client.x - bounds.x) * devicePixelRatio + x) / this.zoom),
      y: Math.floor(((client.y - bounds.y) * devicePixelRatio + y) / this.zoom),
    };
  }
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className });
}

function place({ style }: HTMLElement, { x, y, w, h }: Rect, scale: number): void {
  const px = (length: number) => `${String(length * scale)}px`;
  Object.assign(style, { left: px(x), top: px(y), width: px(w), height: px(h) });
}
