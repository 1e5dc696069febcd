/* What the page tells the worklet. All that comes back is recorded sound, as Int16Arrays. */
import type { SoundPacket } from "../wire/decoder";

export const PROCESSOR = "playfield";

export type Order =
    { do: "play"; packet: SoundPacket } | { do: "hush" } | { do: "record"; on: boolean };
