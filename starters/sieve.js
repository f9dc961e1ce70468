// A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
// Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
// Calls come from many games, mixed, so keep nothing between them.

// Make this false to play games that are too large to list. There, the lists are empty.
const needsLists = true;

/**
 * @param {Position} position
 * @returns {Code}
 */
function guess(position) {
  // position.history      the turns so far, each with a guess, bulls, cows and marks ("BC--C")
  // position.candidates   the codes that could still be the secret, lowest first
  // position.codes        all the possible secrets; a code is an array of numbers, and a is 10
  // position.guesses      the same, with any other listed words; a hard mode forbids some of them
  // position.random(n)    a random number from 0 to n - 1
  // score(guess, code)    the answer that a guess would get; the answer "shared" is in the cows
  // codeOf("crane")       a text as a code; textOf(code) does the opposite
  return position.candidates[0];
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

/**
 * @typedef {number[]} Code
 * @typedef {{bulls: number, cows: number, marks: string}} Answer
 * @typedef {Answer & {guess: Code}} Turn
 * @typedef {{rules: typeof rules, options: Record<string, string>, history: Turn[], codes: Code[],
 *            guesses: Code[], candidates: Code[], random: (n: number) => number}} Position
 */

const rules = {
  length: 4, lowest: 0, highest: 9, repeats: false, leadingZero: true, freeGuesses: false,
  answer: "bulls-cows", cowsAnywhere: false, hardMode: "off", tooLargeToList: false,
};

/** @type {(text: string) => Code} */
function codeOf(text) {
  return Array.from(text, (symbol) =>
    /[0-9a-z]/i.test(symbol) ? parseInt(symbol, 36) : 36 + Number(symbol.codePointAt(0)));
}

/** @type {(code: Code) => string} */
function textOf(code) {
  return code.map((n) => n < 36 ? n.toString(36) : String.fromCodePoint(n - 36)).join("");
}

/** @type {(guess: Code, secret: Code) => Answer} */
function score(guess, secret) {
  let bulls = 0;
  let cows = 0;
  let marks = "";
  let used = 0; // a bit for each place of the secret that has been matched
  for (let i = 0; i < guess.length; i++) {
    used |= guess[i] === secret[i] ? 1 << i : 0;
  }
  for (let i = 0; i < guess.length; i++) {
    let mark = guess[i] === secret[i] ? "B" : "-";
    for (let j = 0; j < secret.length && mark === "-"; j++) {
      if (guess[i] === secret[j] && (rules.cowsAnywhere || (used & (1 << j)) === 0)) {
        used |= 1 << j;
        mark = "C";
      }
    }
    bulls += mark === "B" ? 1 : 0;
    cows += mark === "C" && rules.answer !== "bulls" ? 1 : 0;
    marks += rules.answer === "marks" ? mark : "";
  }
  const isShared = rules.answer === "shared" && bulls < guess.length;
  return isShared ? { bulls: 0, cows: bulls + cows, marks } : { bulls, cows, marks };
}

/** @type {() => Code[]} */
function allCodes() {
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

/**
 * @param {Record<string, string>} options
 * @param {Code[]} codes
 * @param {Code[]} guesses
 * @returns {(words: string[]) => string}
 */
function makeServer(options, codes, guesses) {
  // Positions that come one after another share most of their turns, so this keeps its work.
  /** @type {{turn: string, left: Code[]}[]} */
  const known = [];
  return (words) => {
    let seed = Number(words.shift());
    const count = Number(words.shift());
    const history = [];
    let candidates = codes;
    for (let i = 0; i < count; i++) {
      const numbers = words.splice(0, rules.length + 2).map(Number);
      const [bulls, cows] = numbers.slice(-2);
      const marks = rules.answer === "marks" ? String(words.shift()) : "";
      const turn = { guess: numbers.slice(0, -2), bulls, cows, marks };
      if (i === known.length || known[i].turn !== numbers.join() + marks) {
        const left = candidates.filter((code) => {
          const answer = score(turn.guess, code);
          return answer.bulls === bulls && answer.cows === cows && answer.marks === marks;
        });
        known.splice(i, Infinity, { turn: numbers.join() + marks, left });
      }
      history.push(turn);
      candidates = known[i].left;
    }
    /** @type {(n: number) => number} */
    const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
    try {
      candidates = [...candidates];
      const position = { rules, options, history, codes, guesses, candidates, random };
      return `guess ${guess(position).join(" ")}`;
    } catch (error) {
      const lines = String(error instanceof Error ? error.stack : error).split("\n");
      return `error ${lines.slice(0, 2).join(" ").replace(/\/\S*\//, "")}`;
    }
  };
}

// @ts-ignore: Node's own modules have no types here.
Promise.all([import("node:readline"), import("node:fs")]).then(([readline, fs]) => {
  /** @type {Record<string, string>} */
  const options = {};
  /** @type {Record<string, Code[]>} */
  const lists = {};
  /** @type {(words: string[]) => string} */
  let reply;
  console.log("bullpen 2");
  // @ts-ignore
  readline.createInterface({ input: process.stdin }).on("line", (/** @type {string} */ line) => {
    const [word, ...rest] = line.split(" ");
    if (word === "option") {
      options[rest[0]] = rest.slice(1).join(" ");
    } else if (word === "free_guesses") {
      rules.freeGuesses = true;
    } else if (word === "too_large_to_list") {
      rules.tooLargeToList = true;
    } else if (word === "answer") {
      rules.answer = rest[0];
    } else if (word === "cows") {
      rules.cowsAnywhere = rest[0] === "anywhere";
    } else if (word === "hard_mode") {
      rules.hardMode = rest[0];
    } else if (word === "words" || word === "guesses") {
      lists[word] = fs.readFileSync(rest.join(" "), "utf8").split("\n").slice(0, -1).map(codeOf);
    } else if (word === "rules") {
      const [length, lowest, highest, repeats, zero] = rest.map(Number);
      Object.assign(rules, { length, lowest, highest, repeats: !!repeats, leadingZero: !!zero });
      const codes = rules.tooLargeToList ? [] : lists.words ?? allCodes();
      reply = makeServer(options, codes, lists.guesses ?? codes);
      console.log(rules.tooLargeToList && needsLists
        ? "decline this game is too large to list, and it needs the candidates" : "ready");
    } else if (word === "position") {
      console.log(`\n${reply(rest)}`);
    }
  });
});
