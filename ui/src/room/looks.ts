// Everything that is derived from an id, and so stays the same from one start to the next.

import type { ColorName, Dye, SpriteName } from "./sprites";

type Ramp = readonly [dark: ColorName, mid: ColorName, light: ColorName];
type Choices<T> = readonly [T, ...T[]];

export interface Look {
  /** From the back to the front. */
  layers: SpriteName[];
  dye: Dye;
}

const DRAWN_SKIN: Ramp = ["rose3", "skin0", "skin1"];
const DRAWN_HAIR: Ramp = ["wood1", "wood2", "wood3"];
const DRAWN_CLOTH: Ramp = ["blue0", "blue1", "blue2"];

/** The first colour of a skin is its blush. */
const SKINS: Choices<Ramp> = [
  DRAWN_SKIN,
  ["clay0", "wood2", "wood3"],
  ["clay1", "wood3", "skin0"],
  ["clay0", "wood1", "wood2"],
];
const HAIR_COLORS: Choices<Ramp> = [
  ["wood0", "wood1", "wood2"],
  ["ink", "slate0", "slate1"],
  ["wood1", "clay0", "clay1"],
  ["slate2", "slate3", "slate4"],
  ["rose0", "rose1", "rose2"],
  ["ink", "wood0", "wood1"],
  ["brass0", "brass1", "brass2"],
];
const CLOTHS: Choices<Ramp> = [
  DRAWN_CLOTH,
  ["rose1", "rose2", "rose3"],
  ["teal1", "teal2", "teal3"],
  ["blue0", "violet0", "violet1"],
  ["wood1", "clay0", "clay1"],
  ["brass0", "brass1", "brass2"],
  ["leaf0", "leaf1", "leaf2"],
];
const HAIRS: Choices<SpriteName> = [
  "hair_crop",
  "hair_bob",
  "hair_curls",
  "hair_bun",
  "hair_quiff",
  "hair_long",
  "hair_spikes",
  "hair_pigtails",
  "hair_beanie",
];
const SHORT_HAIRS: readonly SpriteName[] = ["hair_crop", "hair_quiff", "hair_beanie"];
const OUTFITS: Choices<SpriteName> = ["outfit_sweater", "outfit_suit", "outfit_hoodie", "outfit_dungarees"];
const GADGETS: Choices<SpriteName> = [
  "gadget_case",
  "gadget_radio",
  "gadget_cog",
  "gadget_flask",
  "gadget_drill",
  "gadget_lantern",
];

export const CEO_LOOK: Look = {
  layers: ["outfit_suit", "head", "hair_quiff"],
  dye: [
    ...swap(DRAWN_SKIN, ["clay1", "wood3", "skin0"]),
    ...swap(DRAWN_HAIR, ["slate2", "slate3", "white"]),
    ...swap(DRAWN_CLOTH, ["ink", "slate0", "slate1"]),
  ],
};

/** Ids are handed out in sequence, so stepping through each list by the id keeps neighbours apart. */
export function lookOf(employee: string): Look {
  const serial = /^\d{1,9}$/.test(employee) ? Number(employee) : hash(employee);
  const hair = nth(HAIRS, serial);
  const beard = SHORT_HAIRS.includes(hair) ? "face_beard" : null;
  const extra = pick<SpriteName | null>([null, "face_glasses", beard, "face_headset", beard], employee);
  return {
    layers: [nth(OUTFITS, serial + (serial >> 2)), "head", hair, ...(extra ? [extra] : [])],
    dye: [
      ...swap(DRAWN_SKIN, nth(SKINS, serial)),
      ...swap(DRAWN_HAIR, nth(HAIR_COLORS, serial)),
      ...swap(DRAWN_CLOTH, nth(CLOTHS, serial + Math.floor(serial / CLOTHS.length))),
    ],
  };
}

/** The stand-in for a tool that has no icon. */
export function gadgetOf(tool: string): { sprite: SpriteName; dye: Dye } {
  return { sprite: pick(GADGETS, tool), dye: swap(DRAWN_CLOTH, pick(CLOTHS, `${tool} paint`)) };
}

export function pick<T>(choices: Choices<T>, seed: string): T {
  return nth(choices, hash(seed));
}

export function nth<T>(choices: Choices<T>, index: number): T {
  return choices[index % choices.length] ?? choices[0];
}

function swap(from: Ramp, to: Ramp): Dye {
  return ([0, 1, 2] as const).map((shade) => [from[shade], to[shade]]);
}

/** FNV-1a, less its weak low bits. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  }
  return value >>> 5;
}
