// What codes and answers are made of. The other scripts hold them as numbers, and ask this one.
// They are the same numbers as the ids of engine/game/, which tests/cli/page_game_test.cpp checks.

/** @param {Code} code @param {Rules} rules */
function codeText(code, rules) {
  return code.toString(16).padStart(rules.length, '0');
}

/**
 * The text must be a legal guess.
 * @param {string} text @returns {Code}
 */
function codeOf(text) {
  return parseInt(text, 16);
}

/** @param {{bulls: number, cows: number}} turn This is a turn as the engine writes it in JSON. */
function answerOf({ bulls, cows }) {
  return 9 * bulls + cows;
}

/**
 * Reads "1,2" as in JSON, or "1b2c" as in an address.
 * @param {string} key
 */
function answerOfKey(key) {
  const [bulls, cows] = key.split(/\D/).map(Number);
  return answerOf({ bulls, cows });
}

/**
 * Such as "1b2c".
 * @param {number} answer
 */
function answerKey(answer) {
  return answerText(answer).replace(' ', '').toLowerCase();
}

/**
 * Such as "1B 2C".
 * @param {number} answer
 */
function answerText(answer) {
  return `${Math.floor(answer / 9)}B ${answer % 9}C`;
}

/**
 * Such as "1 bull and 2 cows".
 * @param {number} answer
 */
function answerWords(answer) {
  return `${counted(Math.floor(answer / 9), 'bull')} and ${counted(answer % 9, 'cow')}`;
}

/**
 * Returns the rules whose codes are the legal guesses.
 * @param {Rules} rules
 */
function guessRulesOf(rules) {
  return rules.freeGuesses ? { ...rules, repeats: true, leadingZero: true } : rules;
}

/**
 * Which keyboard a phone should offer for a code.
 * @param {Rules} rules
 */
function inputModeOf(rules) {
  return rules.highest > 9 ? 'text' : 'numeric';
}

/**
 * Returns undefined if the text is not a legal code.
 * @param {string} text
 * @param {Rules} rules
 */
function parseCode(text, rules) {
  return whyIllegal(text, rules) ? undefined : codeOf(text);
}

/**
 * Returns a sentence that says which rule the text breaks, or empty text if it is a legal code.
 * @param {string} text
 * @param {Rules} rules
 */
function whyIllegal(text, rules) {
  const symbols = [...text];
  const digits = symbols.map((symbol) => parseInt(symbol, 16));
  const wrong = digits.findIndex((digit) => !(digit >= rules.lowest && digit <= rules.highest));
  const repeated = digits.findIndex((digit, at) => digits.indexOf(digit) < at);
  if (wrong >= 0) {
    return `“${symbols[wrong]}” is not one of the digits ${rules.lowest.toString(16)} to ${rules.highest.toString(16)}.`;
  }
  if (digits.length !== rules.length) return `A code has ${counted(rules.length, 'digit')}, and this has ${digits.length}.`;
  if (!rules.repeats && repeated >= 0) return `A digit may appear only once, and this repeats ${symbols[repeated]}.`;
  return !rules.leadingZero && digits[0] === 0 ? 'A code may not begin with 0.' : '';
}

/**
 * Returns the legal codes in ascending order.
 * @param {Rules} rules
 */
function allCodes(rules) {
  const codes = new Uint32Array(rules.codes);
  let count = 0;
  /** @param {Code} start @param {number} places @param {number} used This has a bit for each digit. */
  function extend(start, places, used) {
    if (places === rules.length) {
      codes[count++] = start;
      return;
    }
    const lowest = Math.max(rules.lowest, places === 0 && !rules.leadingZero ? 1 : 0);
    for (let digit = lowest; digit <= rules.highest; ++digit) {
      if (rules.repeats || !(used >> digit & 1)) {
        extend(start << 4 | digit, places + 1, used | 1 << digit);
      }
    }
  }
  extend(0, 0, 0);
  return codes;
}

/** @param {Code} guess @param {Code} secret @param {Rules} rules */
function score(guess, secret, { length }) {
  let bulls = 0;
  let shared = 0;
  let matched = 0; // This has a bit for each place of the secret that the guess has matched.
  for (let i = 0; i < length; ++i) {
    const digit = guess >>> 4 * i & 15;
    if (digit === (secret >>> 4 * i & 15)) ++bulls;
    for (let j = 0; j < length; ++j) {
      if (digit === (secret >>> 4 * j & 15) && !(matched >> j & 1)) {
        matched |= 1 << j;
        ++shared;
        break;
      }
    }
  }
  return answerOf({ bulls, cows: shared - bulls });
}

/**
 * Returns "bull", "cow" or "" for each symbol of the guess.
 * @param {string} guess @param {string} secret
 */
function marksOf(guess, secret) {
  const unmatched = [...secret].filter((digit, at) => digit !== guess[at]);
  return [...guess].map((digit, at) => {
    if (digit === secret[at]) return 'bull';
    const match = unmatched.indexOf(digit);
    if (match >= 0) unmatched.splice(match, 1);
    return match >= 0 ? 'cow' : '';
  });
}

/** @param {Uint32Array} candidates @param {Code} guess @param {Code} secret @param {Rules} rules */
function candidatesAfter(candidates, guess, secret, rules) {
  const answer = score(guess, secret, rules);
  return candidates.filter((code) => score(guess, code, rules) === answer);
}
