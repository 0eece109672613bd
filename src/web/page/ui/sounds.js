// A few short sounds, made of plain tones.

import { isMe, isMyTurn } from "../model/model.js";

const VOLUME = 0.12;
/** Each has its notes in semitones above middle C, the seconds between them, and how long each rings.
 * @type {Record<string, {notes: number[], gap: number, ring: number, wave: OscillatorType}>} */
const SOUNDS = {
  turn: { notes: [7, 12], gap: 0.11, ring: 0.35, wave: "sine" },
  grab: { notes: [23, 28], gap: 0.06, ring: 0.2, wave: "triangle" },
  catch: { notes: [0, -5, -12], gap: 0.07, ring: 0.18, wave: "triangle" },
  win: { notes: [12, 16, 19, 24], gap: 0.12, ring: 0.7, wave: "triangle" },
  end: { notes: [7, 4, 0], gap: 0.16, ring: 0.5, wave: "sine" },
};

/** @type {(m: Model, frame: Frame) => string | false} */
function soundOf(m, [word, name, other]) {
  if (word === "claimed") return isMe(m, other) && "grab";
  if (word === "over") return name && (isMe(m, name) ? "win" : "end");
  if (word === "turn") return isMyTurn(m) && isMe(m, name) && "turn";
  return word === "caught" && "catch";
}

export class Sounds {
  /** @type {AudioContext | undefined} */
  #audio;

  constructor() {
    // Safari lets sound start only during a tap.
    for (const event of ["click", "keydown"]) document.addEventListener(event, () => this.#audio?.resume());
  }

  /** Sounds of one moment follow each other, and each is played once. */
  follow(/** @type {Model} */ m) {
    if (m.saved.silent || navigator.userActivation?.hasBeenActive === false) return;
    let delay = 0;
    for (const name of new Set(m.effects.map((effect) => effect.kind === "show" && soundOf(m, effect.frame)))) {
      if (name) delay += this.#play(SOUNDS[name], delay);
    }
  }

  /** Returns the seconds until its last note has begun to fade. @type {(sound: SOUNDS[""], delay: number) => number} */
  #play({ notes, gap, ring, wave }, delay) {
    const isNew = !this.#audio;
    const audio = (this.#audio ??= new AudioContext());
    // A context that is held back would save its sounds up, and play them all at once.
    if (audio.state !== "running" && !isNew) return 0;
    notes.forEach((note, index) => {
      const start = audio.currentTime + delay + index * gap;
      const tone = new OscillatorNode(audio, { type: wave, frequency: 261.63 * 2 ** (note / 12) });
      const fade = new GainNode(audio, { gain: 0 });
      fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01)
        .exponentialRampToValueAtTime(0.001, start + ring);
      tone.connect(fade).connect(audio.destination);
      tone.start(start);
      tone.stop(start + ring);
    });
    return (notes.length + 1) * gap;
  }
}
