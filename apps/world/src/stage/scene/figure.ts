import type { Core } from "studio/core/core";
import { diagnosticOf } from "studio/core/diagnostic";
import { glow } from "studio/stage/three/glow";
import { Group, Mesh, MeshBasicMaterial, PlaneGeometry, Vector3 } from "three";
import type { Library, Loan, Model } from "../library";
import { type Look, lookOf } from "./looks";

/** What every figure needs. */
export interface Company {
  core: Core;
  library: Library;
  /** World time. */
  nowMs(): number;
}

const longestName = 40;
const shadowShape = new PlaneGeometry(1.1, 1.1).rotateX(-Math.PI / 2).translate(0, 0.012, 0);
const shadowPaint = new MeshBasicMaterial({
  map: glow("#0009", "#0000", 0.5),
  transparent: true,
  depthWrite: false,
});

let lastKey = 0;

/** A character in the scene. Whatever is wrong with its components or assets stops this one figure alone. */
export abstract class Figure {
  /** Names it to the core. */
  readonly key = String(++lastKey);
  readonly root = new Group();
  /** Undefined until it has loaded. */
  look?: Look;
  model?: Model;
  /** Why it cannot be shown. */
  fault = "";
  posedAtMs = Number.NEGATIVE_INFINITY;
  /** What a pose takes of the page's time. */
  costMs = 0;
  protected isGone = false;
  private shownName = "";
  private readonly loans: Loan<unknown>[] = [];
  private readonly shadow = new Mesh(shadowShape, shadowPaint);

  constructor(protected readonly company: Company) {}

  get name(): string {
    return this.shownName;
  }

  set name(text: string) {
    this.shownName = [...text.slice(0, 2 * longestName)].slice(0, longestName).join("");
  }

  /** In the world. */
  get eyes(): Vector3 {
    return new Vector3(0, 0.88 * (this.look?.heightM ?? 1), 0).add(this.root.position);
  }

  pose(timeMs: number, isNear: boolean): void {
    const startMs = performance.now();
    this.posedAtMs = timeMs;
    this.attempt((look) => {
      look.pose(timeMs, isNear);
      if (look.base) this.root.worldToLocal(look.base.getWorldPosition(this.shadow.position));
    });
    this.costMs += (performance.now() - startMs - this.costMs) / 8;
  }

  dispose(): void {
    this.isGone = true;
    this.root.removeFromParent();
    this.hide();
    for (const loan of this.loans.splice(0)) loan.release();
  }

  protected borrow<Value>(loan: Loan<Value>): Promise<Value> {
    this.loans.push(loan);
    return loan.value;
  }

  /** `cast` gives the model, once it has made the figure in the core. */
  protected async load(cast: () => Promise<Model>, { isGuest = false } = {}): Promise<void> {
    try {
      this.model = await cast();
      this.look = await lookOf(this.company.core, this.model, this.key, isGuest);
      this.root.add(this.look.root, this.shadow);
    } catch (error) {
      this.fault = diagnosticOf(error).cause;
    }
    if (this.isGone || this.fault) this.hide();
  }

  /** Does nothing unless it has loaded. */
  protected attempt(action: (look: Look) => void): void {
    try {
      if (this.look) action(this.look);
    } catch (error) {
      this.fault = diagnosticOf(error).cause;
      this.hide();
    }
  }

  private hide(): void {
    this.root.clear();
    this.look?.dispose();
    this.look = undefined;
    this.company.core.call("figure.remove", { figure: this.key });
  }
}
