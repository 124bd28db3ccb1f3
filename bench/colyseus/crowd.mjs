// The entities of the world's benchmark, and a grid to find them in.

const areaEachM2 = 100;
const stepM = 0.1;
const radiusM = 56.42;

/** In [0, 1), the same on every run. */
function randomNumbers() {
  let state = 1;
  return () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

export class Crowd {
  constructor(count) {
    const random = randomNumbers();
    const each = (make) => Float64Array.from({ length: count }, (_, index) => make(index));
    this.sideM = Math.sqrt(count * areaEachM2);
    this.x = each(() => random() * this.sideM);
    this.z = each(() => random() * this.sideM);
    this.y = each(() => 0);
    const headings = each(() => random() * 2 * Math.PI);
    this.stepX = each((index) => stepM * Math.cos(headings[index]));
    this.stepZ = each((index) => stepM * Math.sin(headings[index]));
    this.steps = 0;

    // Each cell's entities are a list, linked by index. A border of empty cells spares a check of the edges.
    this.columns = Math.floor(this.sideM / radiusM) + 3;
    this.firstIn = new Int32Array(this.columns ** 2);
    this.nextInCell = new Int32Array(count);
  }

  /** All three coordinates change: the height bobs by a few centimetres. */
  step() {
    const { x, y, z, stepX, stepZ, sideM } = this;
    this.steps++;
    this.firstIn.fill(-1);
    for (let index = 0; index < x.length; index++) {
      if (x[index] + stepX[index] < 0 || x[index] + stepX[index] > sideM) stepX[index] *= -1;
      if (z[index] + stepZ[index] < 0 || z[index] + stepZ[index] > sideM) stepZ[index] *= -1;
      x[index] += stepX[index];
      z[index] += stepZ[index];
      y[index] = 0.02 * Math.abs(((this.steps + index) % 20) - 10);
      const cell = this.cellOf(index);
      this.nextInCell[index] = this.firstIn[cell];
      this.firstIn[cell] = index;
    }
  }

  forEachNear(centre, visit) {
    const { x, z } = this;
    const middle = this.cellOf(centre);
    for (let row = middle - this.columns; row <= middle + this.columns; row += this.columns)
      for (let cell = row - 1; cell <= row + 1; cell++)
        for (let index = this.firstIn[cell]; index >= 0; index = this.nextInCell[index])
          if ((x[index] - x[centre]) ** 2 + (z[index] - z[centre]) ** 2 <= radiusM ** 2) visit(index);
  }

  cellOf(index) {
    return (Math.floor(this.z[index] / radiusM) + 1) * this.columns + Math.floor(this.x[index] / radiusM) + 1;
  }
}
