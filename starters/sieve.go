// A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
// Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
// Calls come from many games, mixed, so keep nothing between them.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Make this false to play games that are too large to list. There, the lists are empty.
const needsLists = true

func guess(position *Position) Code {
	// position.History      the turns so far, each with a Guess and an Answer (Bulls, Cows, Marks)
	// position.Candidates   the codes that could still be the secret, lowest first
	// position.Codes        all the possible secrets; a code is a slice of numbers, and a is 10
	// position.Guesses      the same, with any other listed words; a hard mode forbids some of them
	// position.Random(n)    a random number from 0 to n - 1
	// Score(guess, code)    the answer that a guess would get; the answer "shared" is in the cows
	// CodeOf("crane")       a text as a code; TextOf(code) does the opposite
	return position.Candidates[0]
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

type Code []int

type Rules struct {
	Length, Lowest, Highest int
	Repeats, LeadingZero    bool
	FreeGuesses             bool
	Answer, HardMode        string
	CowsAnywhere            bool
	TooLargeToList          bool
}

var rules = Rules{Answer: "bulls-cows", HardMode: "off"}

type Answer struct {
	Bulls, Cows int
	Marks       string // such as "BC--C", in a game of marks
}

type Turn struct {
	Guess  Code
	Answer Answer
}

type Position struct {
	Rules      Rules
	Options    map[string]string
	History    []Turn
	Codes      []Code
	Guesses    []Code
	Candidates []Code
	seed       int
}

func (position *Position) Random(n int) int {
	position.seed = position.seed * 48271 % 2147483647
	return position.seed % n
}

const firstSymbols = "0123456789abcdefghijklmnopqrstuvwxyz"

func CodeOf(text string) (code Code) {
	for _, symbol := range text {
		if number := strings.IndexRune(firstSymbols, symbol); number >= 0 {
			code = append(code, number)
		} else {
			code = append(code, 36+int(symbol))
		}
	}
	return code
}

func TextOf(code Code) (text string) {
	for _, number := range code {
		if number < 36 {
			text += firstSymbols[number : number+1]
		} else {
			text += string(rune(number - 36))
		}
	}
	return text
}

func Score(guess, secret Code) (answer Answer) {
	var marks [32]byte
	used := 0 // a bit for each place of the secret that has been matched
	for i := range guess {
		marks[i] = '-'
		if guess[i] == secret[i] {
			marks[i] = 'B'
			used |= 1 << i
			answer.Bulls++
		}
	}
	for i := range guess {
		for j := 0; j < len(secret) && marks[i] == '-'; j++ {
			if guess[i] == secret[j] && (rules.CowsAnywhere || used&(1<<j) == 0) {
				marks[i] = 'C'
				used |= 1 << j
				answer.Cows++
			}
		}
	}
	switch {
	case rules.Answer == "marks":
		answer.Marks = string(marks[:len(guess)])
	case rules.Answer == "bulls":
		answer.Cows = 0
	case rules.Answer == "shared" && answer.Bulls < len(guess):
		answer = Answer{Cows: answer.Bulls + answer.Cows}
	}
	return answer
}

func readCodes(path string) (codes []Code) {
	text, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	for _, word := range strings.Split(strings.TrimSuffix(string(text), "\n"), "\n") {
		codes = append(codes, CodeOf(word))
	}
	return codes
}

type server struct {
	options map[string]string
	codes   []Code
	guesses []Code
	known   []knownTurn
}

// Positions that come one after another share most of their turns, so the server keeps its work.
type knownTurn struct {
	text string
	left []Code
}

func (s *server) addCodes(start Code, used int) {
	if len(start) == rules.Length {
		s.codes = append(s.codes, append(Code{}, start...))
		return
	}
	for digit := rules.Lowest; digit <= rules.Highest; digit++ {
		if (rules.Repeats || used&(1<<digit) == 0) &&
			(rules.LeadingZero || len(start) > 0 || digit > 0) {
			s.addCodes(append(start, digit), used|1<<digit)
		}
	}
}

func (s *server) reply(words []string, numbers []int) (line string) {
	position := Position{Rules: rules, Options: s.options, Codes: s.codes, Guesses: s.guesses}
	position.seed = numbers[0]
	candidates := s.codes
	for i, at := 0, 2; i < numbers[1]; i++ {
		end := at + rules.Length
		turn := Turn{numbers[at:end:end], Answer{Bulls: numbers[end], Cows: numbers[end+1]}}
		if at = end + 2; rules.Answer == "marks" {
			turn.Answer.Marks = words[at]
			at++
		}
		if text := fmt.Sprint(turn); i == len(s.known) || s.known[i].text != text {
			var left []Code
			for _, code := range candidates {
				if Score(turn.Guess, code) == turn.Answer {
					left = append(left, code)
				}
			}
			s.known = append(s.known[:i], knownTurn{text, left})
		}
		position.History = append(position.History, turn)
		candidates = s.known[i].left
	}
	position.Candidates = append([]Code{}, candidates...)
	defer func() {
		if cause := recover(); cause != nil {
			line = strings.ReplaceAll(fmt.Sprint("error ", cause), "\n", " ")
		}
	}()
	return "guess " + strings.Trim(fmt.Sprint(guess(&position)), "[]")
}

func main() {
	s := server{options: map[string]string{}}
	fmt.Println("bullpen 2")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Split(lines.Text(), " ")
		numbers := make([]int, len(words)-1)
		for i, word := range words[1:] {
			numbers[i], _ = strconv.Atoi(word)
		}
		switch words[0] {
		case "option":
			s.options[words[1]] = strings.Join(words[2:], " ")
		case "free_guesses":
			rules.FreeGuesses = true
		case "too_large_to_list":
			rules.TooLargeToList = true
		case "answer":
			rules.Answer = words[1]
		case "cows":
			rules.CowsAnywhere = words[1] == "anywhere"
		case "hard_mode":
			rules.HardMode = words[1]
		case "words":
			s.codes = readCodes(strings.Join(words[1:], " "))
		case "guesses":
			s.guesses = readCodes(strings.Join(words[1:], " "))
		case "rules":
			rules.Length, rules.Lowest, rules.Highest = numbers[0], numbers[1], numbers[2]
			rules.Repeats, rules.LeadingZero = numbers[3] == 1, numbers[4] == 1
			if s.codes == nil && !rules.TooLargeToList {
				s.addCodes(nil, 0)
				s.guesses = s.codes
			}
			if rules.TooLargeToList && needsLists {
				fmt.Println("decline this game is too large to list, and it needs the candidates")
			} else {
				fmt.Println("ready")
			}
		case "position":
			fmt.Println("\n" + s.reply(words[1:], numbers))
		}
	}
}
