// A transparent button over each spot, for the keyboard, screen readers and WebDriver.

import type { Spot } from "./spots";
import { element, type Viewport } from "./viewport";
import type { World } from "./world";

export class Buttons {
  private readonly equipment = element("div", "room-zone");
  private readonly byKey = new Map<string, HTMLButtonElement>();
  private readonly spots = new WeakMap<EventTarget, Spot>();

  constructor(private readonly viewport: Viewport) {
    this.equipment.dataset.zone = "equipment";
    viewport.floor.setAttribute("role", "group");
    viewport.floor.setAttribute("aria-label", "The office");
    viewport.floor.append(this.equipment);
  }

  spotOf(target: EventTarget | null): Spot | null {
    return (target && this.spots.get(target)) ?? null;
  }

  /** Keeps the buttons that remain, so that a new scene takes neither the focus nor a click in progress. */
  follow({ layout, spots }: World): void {
    this.viewport.cover(this.viewport.floor, { x: 0, y: 0, ...layout.size });
    this.viewport.cover(this.equipment, layout.rooms.equipment);

    const keys = new Set(spots.map((spot) => spot.key));
    for (const [key, button] of this.byKey) {
      if (keys.has(key)) continue;
      button.remove();
      this.byKey.delete(key);
    }

    let previous: Element = this.equipment;
    for (const spot of spots) {
      const button = this.byKey.get(spot.key) ?? this.create(spot);
      this.spots.set(button, spot);
      button.setAttribute("aria-label", spot.label);
      this.viewport.cover(button, spot.button);
      if (previous.nextSibling !== button) previous.after(button);
      previous = button;
    }
  }

  private create({ key, target }: Spot): HTMLButtonElement {
    const button = element("button", "room-spot");
    const { kind, ...ids } = target;
    button.type = "button";
    Object.assign(button.dataset, { target: kind, ...ids });
    this.byKey.set(key, button);
    return button;
  }
}
