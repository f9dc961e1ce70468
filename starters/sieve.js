// A strategy for Bulls and Cows. Bullpen calls `guess` once for each position: the rules, and the
// guesses and answers so far. Calls come from many games, mixed, so keep nothing between them.

/**
 * @param {Position} position
 * @returns {Code}
 */
function guess(position) {
  // position.history      the turns so far, each with a guess, bulls and cows
  // position.candidates   the codes that could still be the secret, lowest first
  // position.codes        all the possible secrets; a code is an array of digits
  // position.random(n)    a random number from 0 to n - 1
  // score(guess, code)    the bulls and cows that a guess would get
  return position.candidates[0];
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

/**
 * @typedef {number[]} Code
 * @typedef {{length: number, lowest: number, highest: number, repeats: boolean,
 *            leadingZero: boolean}} Rules
 * @typedef {{guess: Code, bulls: number, cows: number}} Turn
 * @typedef {{rules: Rules, options: Record<string, string>, history: Turn[], codes: Code[],
 *            candidates: Code[], random: (n: number) => number}} Position
 */

/** @type {(guess: Code, secret: Code) => {bulls: number, cows: number}} */
function score(guess, secret) {
  let bulls = 0;
  let shared = 0;
  let used = 0; // a bit for each place of the secret that has been matched
  for (let i = 0; i < guess.length; i++) {
    bulls += guess[i] === secret[i] ? 1 : 0;
    for (let j = 0; j < secret.length; j++) {
      if (guess[i] === secret[j] && (used & (1 << j)) === 0) {
        used |= 1 << j;
        shared++;
        break;
      }
    }
  }
  return { bulls, cows: shared - bulls };
}

/** @type {(rules: Rules) => Code[]} */
function allCodes(rules) {
  /** @type {Code[]} */
  let codes = [[]];
  const count = rules.highest - rules.lowest + 1;
  const digits = Array.from({ length: count }, (_, i) => rules.lowest + i);
  for (let place = 0; place < rules.length; place++) {
    codes = codes.flatMap((code) => digits
      .filter((digit) => rules.repeats || !code.includes(digit))
      .filter((digit) => rules.leadingZero || place > 0 || digit > 0)
      .map((digit) => code.concat(digit)));
  }
  return codes;
}

/** @type {(rules: Rules, options: Record<string, string>) => (numbers: number[]) => string} */
function makeServer(rules, options) {
  const codes = allCodes(rules);
  // Positions that come one after another share most of their turns, so this keeps its work.
  /** @type {{turn: string, left: Code[]}[]} */
  const known = [];
  return ([seed, count, ...rest]) => {
    const history = [];
    let candidates = codes;
    for (let i = 0; i < count; i++) {
      const numbers = rest.splice(0, rules.length + 2);
      const [bulls, cows] = numbers.slice(-2);
      const turn = { guess: numbers.slice(0, -2), bulls, cows };
      if (i === known.length || known[i].turn !== numbers.join()) {
        const left = candidates.filter((code) => {
          const answer = score(turn.guess, code);
          return answer.bulls === bulls && answer.cows === cows;
        });
        known.splice(i, Infinity, { turn: numbers.join(), left });
      }
      history.push(turn);
      candidates = known[i].left;
    }
    /** @type {(n: number) => number} */
    const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
    try {
      const position = { rules, options, history, codes, candidates: [...candidates], random };
      return `guess ${guess(position).join(" ")}`;
    } catch (error) {
      const lines = String(error instanceof Error ? error.stack : error).split("\n");
      return `error ${lines.slice(0, 2).join(" ").replace(/\/\S*\//, "")}`;
    }
  };
}

// @ts-ignore: Node's own modules have no types here.
import("node:readline").then(({ createInterface }) => {
  /** @type {Record<string, string>} */
  const options = {};
  /** @type {(numbers: number[]) => string} */
  let reply;
  console.log("bullpen 1");
  // @ts-ignore
  createInterface({ input: process.stdin }).on("line", (/** @type {string} */ line) => {
    const [word, ...rest] = line.split(" ");
    if (word === "option") {
      options[rest[0]] = rest.slice(1).join(" ");
    } else if (word === "rules") {
      const [length, lowest, highest, repeats, zero] = rest.map(Number);
      const rules = { length, lowest, highest, repeats: !!repeats, leadingZero: !!zero };
      reply = makeServer(rules, options);
      console.log("ready");
    } else if (word === "position") {
      console.log(`\n${reply(rest.map(Number))}`);
    }
  });
});
