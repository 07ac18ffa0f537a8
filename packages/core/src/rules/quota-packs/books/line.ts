/** One ended period of one pack. */
export interface Line {
  readonly from: number;
  readonly to: number;
  /** Names the period, as in a `Part`. It is after `to` if the pack ended early. */
  readonly resetsAt: number;
  readonly limit: number;
  /** It includes what is still reserved. */
  used: number;
  /** The final usage that `revision` stands for. A reader who finds another makes the next revision. */
  stated: number;
  revision: number;
}
