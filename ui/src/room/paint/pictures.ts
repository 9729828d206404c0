// The atlas, its dyed sprites and the tools' icons, each made once and kept.

import atlasUrl from "../atlas.png";
import { gadgetOf } from "../looks";
import type { SceneTool } from "../scene";
import { frameOf, ICON_PX, rgbaOf, type Dye, type SpriteName } from "../sprites";

export class Pictures {
  readonly atlas = new Image();
  private readonly dyedSprites = new Map<string, HTMLCanvasElement>();
  /** By data URL. */
  private readonly icons = new Map<string, HTMLCanvasElement | "loading" | "unreadable">();

  constructor(private readonly onLoad: () => void) {
    this.atlas.onload = onLoad;
    this.atlas.src = atlasUrl;
  }

  get ready(): boolean {
    return this.atlas.complete && this.atlas.naturalWidth > 0;
  }

  dyed(sprite: SpriteName, dye: Dye): HTMLCanvasElement {
    const key = `${sprite} ${dye.join()}`;
    const picture = this.dyedSprites.get(key) ?? this.dip(sprite, dye);
    this.dyedSprites.set(key, picture);
    return picture;
  }

  /** Null while the tool's own icon loads. */
  icon(tool: SceneTool): HTMLCanvasElement | null {
    const own = tool.icon === null ? "unreadable" : (this.icons.get(tool.icon) ?? "loading");
    if (own === "loading") return null;
    if (own !== "unreadable") return own;
    const { sprite, dye } = gadgetOf(tool.id);
    return this.dyed(sprite, dye);
  }

  /** Loads these tools' icons, and forgets all others. */
  keepIcons(tools: readonly SceneTool[]): void {
    const urls = new Set(tools.flatMap((tool) => tool.icon ?? []));
    for (const url of this.icons.keys()) {
      if (!urls.has(url)) this.icons.delete(url);
    }
    for (const url of urls) {
      if (!this.icons.has(url)) void this.loadIcon(url);
    }
  }

  private async loadIcon(url: string): Promise<void> {
    this.icons.set(url, "loading");
    const image = Object.assign(new Image(), { src: url });
    try {
      await image.decode();
      this.icons.set(url, reduce(image));
    } catch {
      this.icons.set(url, "unreadable");
    }
    this.onLoad();
  }

  private dip(sprite: SpriteName, dye: Dye): HTMLCanvasElement {
    const { x, y, w, h } = frameOf(sprite);
    const context = blank(w, h);
    context.drawImage(this.atlas, -x, -y);
    const image = context.getImageData(0, 0, w, h);
    for (let offset = 0; offset < image.data.length; offset += 4) {
      const pixel = image.data.subarray(offset, offset + 4);
      const swap = dye.find(([from]) => rgbaOf(from).every((channel, index) => channel === pixel[index]));
      if (swap) pixel.set(rgbaOf(swap[1]));
    }
    context.putImageData(image, 0, 0);
    return context.canvas;
  }
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This web view cannot draw on a canvas.");
  return context;
}

function blank(width: number, height: number): CanvasRenderingContext2D {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}

/** Averages pixels, since dropping every other one would lose thin lines. The result stands on its bottom edge. */
function reduce(image: HTMLImageElement): HTMLCanvasElement {
  const scale = Math.min(1, ICON_PX / Math.max(image.naturalWidth, image.naturalHeight));
  const w = Math.ceil(image.naturalWidth * scale);
  const h = Math.ceil(image.naturalHeight * scale);
  const context = blank(ICON_PX, ICON_PX);
  // At half size the plainest filter is an exact average; the better one would blur.
  context.imageSmoothingQuality = scale < 0.5 ? "high" : "low";
  context.drawImage(image, (ICON_PX - w) >> 1, ICON_PX - h, w, h);
  return context.canvas;
}
