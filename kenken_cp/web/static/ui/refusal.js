/** Something could not be done. The message tells the player why, and `advice` is the service's. */
export class Refusal extends Error {
  constructor(message, advice = []) {
    super(message);
    this.advice = advice;
  }
}
