/** The scale of a graph. */

/** Round figures that take in all the values. @param {number[]} values @param {number} leastRange */
export function scaleFor(values, leastRange) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(high - low, leastRange) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first) + 1 }, (_, index) => (first + index) * step);
}
