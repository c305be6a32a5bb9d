// Types shared by the whole page. They are global, so JSDoc can name them with no import.
import type * as Signals from "@preact/signals-core";
import type { paths } from "../../../.types/api";

type Json<Part> = Part extends { content: { "application/json": infer Value } } ? Value : never;
type Success<Operation> = Operation extends { responses: infer All } ? Json<All[keyof All & (200 | 201)]> : never;

declare global {
  type Signal<T> = Signals.Signal<T>;
  type Readable<T> = Signals.ReadonlySignal<T>;
  /** One sentence or name in both languages. */
  type Words = { en: string; zh: string };
  /** Fills an element, and returns what undoes that. */
  type Component = (element: HTMLElement) => () => void;

  type PostAnswer<Path extends keyof paths> = Success<paths[Path]["post"]>;
  /** What `post` or `get` resolves to. A path that is put together is not looked up. */
  type AnswerAt<Path extends string, Method extends "post" | "get"> = `/${Path}` extends keyof paths
    ? Success<paths[`/${Path}`][Method]>
    : unknown;
  type GetAnswer<Path extends keyof paths> = Success<paths[Path]["get"]>;
  type PostBody<Path extends keyof paths> = paths[Path]["post"] extends { requestBody: infer Body }
    ? Json<Body>
    : never;

  type Spec = PostBody<"/api/trees">;
  type Tree = PostAnswer<"/api/trees">;
  type TreeNode = Tree["nodes"][number];
  /** A tree and the spec that it was grown from. */
  type Fit = { spec: Spec; tree: Tree };

  /** The top part of a tree: what one step or one alpha leaves of it. The arrays are indexed by node id. */
  interface Subtree {
    tree: Tree;
    /** 1 where the node belongs to the subtree. */
    present: Uint8Array;
    /** 1 where it belongs and is split. */
    open: Uint8Array;
    /** Leaves at or beneath the node; `leaves[0]` counts them all. */
    leaves: Int32Array;
  }

  /** Subtrees numbered 0 to `last`, which a timeline plays. */
  interface Sequence {
    /** "grow", "alpha", or a pruning method's own name. */
    kind: string;
    tree: Tree;
    last: number;
    /** A node is split in the frames `from[id] <= frame < until[id]`. */
    from: Int32Array;
    until: Int32Array;
    at(frame: number): Subtree;
    /** The nodes that this frame is about. */
    active(frame: number): number[];
    sentence(frame: number): string;
    /** The slider's name, the axis's title, and each frame's place on that axis. */
    name: Words;
    axis: Words;
    x: ArrayLike<number>;
    log?: boolean;
    /** Each frame's training error and leaves, where `at` rebuilds the tree and `from` and `until` cannot tell. */
    totals?: { error: ArrayLike<number>; leaves: ArrayLike<number> };
    /** How the server is asked for this pruning. */
    pruning?: NonNullable<PostBody<"/api/evaluation">["pruning"]>;
  }

  /** What a feature adds to a drawn node. */
  interface Decoration {
    /** A few characters at the foot of the node's card, and fewer still for a small card. */
    badge?: string;
    short?: string;
    /** Rings the node, and inverts its badge. */
    strong?: boolean;
    /** A line for the node's tooltip. */
    note?: string;
  }

  /** A line on a timeline, one value a frame. All share the error axis. */
  interface Series {
    label: Words;
    y: ArrayLike<number>;
    low?: ArrayLike<number>;
    high?: ArrayLike<number>;
    dash?: "dashed" | "dotted";
  }
  type Marker = { frame: number; label: Words };
}
