// Draws sprites and text in art pixels. The only code that touches the room's canvas.

import { bottom, clamp, overlaps, right, type Point, type Rect } from "../geometry";
import type { SceneTool } from "../scene";
import { cssColor, frameOf, type ColorName, type Dye, type SpriteName } from "../sprites";
import { contextOf, type Pictures } from "./pictures";

const FONT_FAMILY = '"Pixelify Sans", system-ui, sans-serif';
/** The font is drawn on a grid of 11 to the em, so this is sharp at a zoom of 3. */
const FONT_PX = 22 / 3;
const BASELINE_PX = 2.2;
/** More than any sign can show, and few enough to measure quickly. */
const MAX_TEXT_UNITS = 160;
const FADED_ALPHA = 0.4;

const graphemes = new Intl.Segmenter();

export class Brush {
  /** The part of the building that the canvas shows. */
  view: Rect = { x: 0, y: 0, w: 0, h: 0 };
  private zoom = 1;
  private readonly context: CanvasRenderingContext2D;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly pictures: Pictures,
  ) {
    this.context = contextOf(canvas);
  }

  /** Settles either way: without the font, text falls back to the system's. */
  static async loadFont(): Promise<void> {
    await Promise.allSettled([document.fonts.load(`1em ${FONT_FAMILY}`)]);
  }

  /** Clears the canvas. `scroll` is in device pixels. */
  begin(zoom: number, scroll: Point): void {
    const { context } = this;
    const { width, height } = context.canvas;
    this.zoom = zoom;
    this.view = { x: scroll.x / zoom, y: scroll.y / zoom, w: width / zoom, h: height / zoom };
    context.setTransform(zoom, 0, 0, zoom, -scroll.x, -scroll.y);
    context.imageSmoothingEnabled = false;
    // Text is set in device pixels, where the font's hinting and the browser's least font size do no harm.
    context.font = `${String(Math.round(FONT_PX * zoom))}px ${FONT_FAMILY}`;
    this.fill("ink", this.view);
  }

  sees(rect: Rect): boolean {
    return overlaps(rect, this.view);
  }

  fill(color: ColorName, { x, y, w, h }: Rect): void {
    this.context.fillStyle = cssColor(color);
    this.context.fillRect(x, y, w, h);
  }

  sprite(sprite: SpriteName, { x, y }: Point, dye?: Dye): void {
    if (dye) this.context.drawImage(this.pictures.dyed(sprite, dye), x, y);
    else this.copy(frameOf(sprite), { ...frameOf(sprite), x, y });
  }

  icon(tool: SceneTool, { x, y }: Point, faded = false): void {
    const icon = this.pictures.icon(tool);
    if (!icon) return;
    this.context.globalAlpha = faded ? FADED_ALPHA : 1;
    this.context.drawImage(icon, x, y);
    this.context.globalAlpha = 1;
  }

  tile(sprite: SpriteName, area: Rect): void {
    const frame = frameOf(sprite);
    for (let y = area.y; y < bottom(area); y += frame.h) {
      for (let x = area.x; x < right(area); x += frame.w) {
        const size = { w: Math.min(frame.w, right(area) - x), h: Math.min(frame.h, bottom(area) - y) };
        this.copy({ ...frame, ...size }, { x, y, ...size });
      }
    }
  }

  /** Keeps the sprite's corners, and draws out its middle thirds to cover the area. */
  stretch(sprite: SpriteName, area: Rect): void {
    const frame = frameOf(sprite);
    for (const row of thirds(frame.y, frame.h, area.y, area.h)) {
      for (const column of thirds(frame.x, frame.w, area.x, area.w)) {
        this.copy(
          { x: column.from, y: row.from, w: column.fromLength, h: row.fromLength },
          { x: column.to, y: row.to, w: column.toLength, h: row.toLength },
        );
      }
    }
  }

  /** Shortens text to a width, and says how wide it then is. */
  fit(text: string, maxWidth: number): { text: string; width: number } {
    const widthOf = (shown: string) => Math.ceil(this.context.measureText(shown).width / this.zoom);
    // The font's "fi" ligature reads as "A", and not every web view lets a canvas turn ligatures off.
    const whole = text.slice(0, MAX_TEXT_UNITS).replace(/f(?=[fil])/g, "f\u200c");
    const width = widthOf(whole);
    if (width <= maxWidth) return { text: whole, width };

    const letters = Array.from(graphemes.segment(whole), ({ segment }) => segment);
    const cut = (count: number) => `${letters.slice(0, count).join("").trimEnd()}…`;
    let count = clamp(Math.ceil((letters.length * maxWidth) / width), 1, letters.length);
    while (count > 1 && widthOf(cut(count)) > maxWidth) count--;
    return { text: cut(count), width: Math.min(widthOf(cut(count)), maxWidth) };
  }

  /** Centres one line in a box, and clips it there, since stacked accents can reach any height. */
  text(text: string, color: ColorName, box: Rect): void {
    const { context, zoom } = this;
    context.save();
    context.beginPath();
    context.rect(box.x, box.y, box.w, box.h);
    context.clip();
    context.scale(1 / zoom, 1 / zoom);
    context.fillStyle = cssColor(color);
    const x = (box.x + box.w / 2) * zoom - context.measureText(text).width / 2;
    context.fillText(text, Math.round(x), Math.round((box.y + box.h / 2 + BASELINE_PX) * zoom));
    context.restore();
  }

  private copy(from: Rect, to: Rect): void {
    if (!this.sees(to)) return;
    this.context.drawImage(this.pictures.atlas, from.x, from.y, from.w, from.h, to.x, to.y, to.w, to.h);
  }
}

/** Maps a sprite's two ends and its middle, along one axis, onto a length. */
function thirds(from: number, fromLength: number, to: number, toLength: number) {
  if (fromLength === toLength) return [{ from, fromLength, to, toLength }];
  const end = Math.min(Math.floor(fromLength / 3), toLength >> 1);
  return [
    { from, fromLength: end, to, toLength: end },
    { from: from + end, fromLength: fromLength - 2 * end, to: to + end, toLength: toLength - 2 * end },
    { from: from + fromLength - end, fromLength: end, to: to + toLength - end, toLength: end },
  ];
}
