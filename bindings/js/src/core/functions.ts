// What the package calls of bindings/c/troupe.h. Not every module has every function.

/** In the module's memory. 0 is null. */
export type Address = number;
type Bool = number;
type Free = (handle: Address) => void;
type Count = (handle: Address) => number;
type Item<Value = number> = (handle: Address, index: number) => Value;

export interface Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Address;
  free: Free;

  troupe_messages_new(): Address;
  troupe_messages_text(messages: Address): Address;
  troupe_bytes_free: Free;
  troupe_bytes_data(bytes: Address): Address;
  troupe_bytes_size: Count;

  troupe_score_read(data: Address, size: number, messages: Address): Address;
  troupe_score_free: Free;
  troupe_score_timeline_name: Item;
  troupe_score_write(score: Address, format: Address, messages: Address): Address;
  troupe_clip_bake(score: Address, timeline: Address, profile: Address, messages: Address): Address;
  troupe_clip_free: Free;
  troupe_clip_duration_us(clip: Address): bigint;

  troupe_avatar_read(data: Address, size: number, messages: Address): Address;
  troupe_avatar_free: Free;
  troupe_character_stock(name: Address, messages: Address): Address;
  troupe_character_rig(avatar: Address, idle: Address, messages: Address): Address;
  troupe_character_read(
    data: Address,
    size: number,
    avatar: Address,
    idle: Address,
    messages: Address,
  ): Address;
  troupe_character_free: Free;
  troupe_character_emote_name: Item;

  troupe_lip_sync_new(rateHz: number, channels: number, messages: Address): Address;
  troupe_lip_sync_free: Free;
  troupe_lip_sync_delay_us(lipSync: Address): bigint;
  troupe_lip_sync_push(
    lipSync: Address,
    samples: Address,
    count: number,
    frames: Address,
    room: number,
  ): number;
  troupe_lip_sync_drain(lipSync: Address, frames: Address, room: number): number;
  troupe_line_new(
    samples: Address,
    count: number,
    rateHz: number,
    channels: number,
    messages: Address,
  ): Address;
  troupe_line_free: Free;
  troupe_line_frame_count: Count;
  troupe_line_frames(line: Address): Address;

  troupe_performer_new(character: Address, seed: bigint, spontaneous: Bool, messages: Address): Address;
  troupe_performer_for_clip(clip: Address, seed: bigint, messages: Address): Address;
  troupe_performer_free: Free;
  troupe_performer_advance(performer: Address, nowUs: bigint, messages: Address): Bool;
  troupe_performer_play(
    performer: Address,
    layer: number,
    clip: Address,
    loops: bigint,
    fadeUs: bigint,
    messages: Address,
  ): Bool;
  troupe_performer_stop(performer: Address, layer: number, fadeUs: bigint): void;
  troupe_performer_seek(performer: Address, layer: number, positionUs: bigint): void;
  troupe_performer_set_rate(performer: Address, layer: number, rate: number): void;
  troupe_performer_set_weight(performer: Address, layer: number, weight: number, fadeUs: bigint): void;
  troupe_performer_release(performer: Address, event: Address): Bool;
  troupe_performer_cancel(performer: Address, event: Address): Bool;
  troupe_performer_emote(
    performer: Address,
    name: Address,
    handling: number,
    strength: number,
    holdUs: bigint,
    messages: Address,
  ): Bool;
  troupe_performer_blink(performer: Address): void;
  troupe_performer_look(performer: Address, yawDeg: number, pitchDeg: number): void;
  troupe_performer_look_at(performer: Address, x: number, y: number, z: number): void;
  troupe_performer_look_ahead(performer: Address): void;
  troupe_performer_speak(
    performer: Address,
    frames: Address,
    count: number,
    startUs: bigint,
    messages: Address,
  ): Bool;
  troupe_performer_hush(performer: Address): void;

  troupe_channel_count: Count;
  troupe_channel_name: Item;
  troupe_channel_values(performer: Address): Address;
  troupe_event_count: Count;
  troupe_event_kind: Item;
  troupe_event_name: Item;
  troupe_event_time_us: Item<bigint>;
  troupe_event_layer: Item;
  troupe_event_value: Item;
  troupe_event_duration_us: Item<bigint>;
  troupe_event_offset_us: Item<bigint>;
  troupe_event_setting: Item;

  troupe_pose_update(performer: Address, messages: Address): Bool;
  troupe_pose_node_count: Count;
  troupe_pose_nodes(performer: Address): Address;
  troupe_pose_morph_count: Count;
  troupe_pose_morphs(performer: Address): Address;
  troupe_pose_material_count: Count;
  troupe_pose_materials(performer: Address): Address;
}

export function functionsOf(instance: WebAssembly.Instance): Functions {
  const functions = instance.exports as unknown as Functions;
  functions._initialize();
  return functions;
}
