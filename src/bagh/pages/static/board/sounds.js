// Quiet sounds of struck brass, made from a few sine waves.
import { pref } from "../core/prefs.js";

/** Each strike is [start in seconds, pitch in hertz, length in seconds]. */
const SOUNDS = {
  move: [[0, 620, 0.12]],
  capture: [
    [0, 392, 0.16],
    [0.09, 262, 0.35],
  ],
  end: [
    [0, 392, 1.2],
    [0.16, 588, 1.6],
  ],
};
/** A bell's overtones are not whole multiples of its pitch: [ratio, loudness]. */
const PARTIALS = [
  [1, 0.07],
  [2.76, 0.025],
  [5.4, 0.008],
];

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // eslint-disable-next-line no-restricted-properties -- Without it, only a warning is logged.
  if (!pref("sound", true) || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [delay, pitch, length] of SOUNDS[name]) {
    for (const [ratio, loudness] of PARTIALS) {
      const start = audio.currentTime + delay;
      const wave = new OscillatorNode(audio, { frequency: pitch * ratio });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.004);
      level.gain.exponentialRampToValueAtTime(0.0001, start + length);
      wave.connect(level).connect(audio.destination);
      wave.start(start);
      wave.stop(start + length);
    }
  }
}
