// A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
// Bullpen calls Guess once for each position: the rules, and the guesses and answers so far.
// Calls come from many games, mixed, so keep nothing between them.
// You only have to change the function Guess.
program Strategy;

{$mode objfpc}{$H+}{$rangechecks on}

uses SysUtils;

type
  TCode = array of Integer; // its symbols, counted from 0; the letter a is 10
  TCodes = array of TCode;
  TRules = record
    Length, Lowest, Highest: Integer;
    Repeats, LeadingZero, FreeGuesses, CowsAnywhere: Boolean;
    Answer, HardMode: ShortString;
  end;
  TAnswer = record
    Bulls, Cows: Integer;
    Marks: string[8]; // such as 'BC--C', in a game of marks
  end;
  TTurn = record
    Guess: TCode;
    Answer: TAnswer;
  end;
  TPosition = record
    Rules: TRules;
    Options: array of string; // each is a name, a space and a value
    History: array of TTurn;
    Codes, Guesses, Candidates: TCodes;
  end;

const
  // Make this false to play games that are too large to list. There, the lists are empty.
  NeedsLists = True;

function Score(const Guess, Secret: TCode): TAnswer; forward;
function CodeOf(const Text: string): TCode; forward;
function TextOf(const Code: TCode): string; forward;

function Guess(const Position: TPosition): TCode;
begin
  // Position.History      the turns so far, each with a Guess and an Answer (Bulls, Cows, Marks)
  // Position.Candidates   the codes that could still be the secret, lowest first
  // Position.Codes        all the possible secrets
  // Position.Guesses      the same, with any other listed words; a hard mode forbids some of them
  // Random(N)             a random number from 0 to N - 1; don't call Randomize
  // Score(Guess, Code)    the answer that a guess would get; the answer "shared" is in the cows
  // CodeOf('crane')       a text as a code; TextOf(Code) does the opposite
  Result := Position.Candidates[0];
end;

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

var
  Current: TPosition;
  TooLargeToList: Boolean = False;
  // The turns of the last position, and the candidates after each of them.
  KnownTurns: array of string;
  KnownCandidates: array of TCodes;

const
  FirstSymbols = '0123456789abcdefghijklmnopqrstuvwxyz';

function CodeOf(const Text: string): TCode;
var
  I: Integer;
begin
  Result := Default(TCode);
  for I in UnicodeStringToUCS4String(UTF8Decode(Text)) do // It ends with a zero.
    if (I > 0) and (I < 128) and (Pos(Chr(I), FirstSymbols) > 0) then
      Result := Concat(Result, [Pos(Chr(I), FirstSymbols) - 1])
    else if I > 0 then
      Result := Concat(Result, [36 + I]);
end;

function TextOf(const Code: TCode): string;
var
  Points: UCS4String = nil;
  I: Integer;
begin
  SetLength(Points, Length(Code) + 1); // It ends with a zero.
  for I := 0 to High(Code) do
    if Code[I] < 36 then
      Points[I] := Ord(FirstSymbols[Code[I] + 1])
    else
      Points[I] := Code[I] - 36;
  Result := UTF8Encode(UCS4StringToUnicodeString(Points));
end;

function Score(const Guess, Secret: TCode): TAnswer;
var
  I, J: Integer;
  Marks: array[0..31] of Char;
  Used: set of 0..31 = []; // the places of the secret that have been matched
begin
  Result := Default(TAnswer);
  for I := 0 to High(Guess) do
  begin
    Marks[I] := '-';
    if Guess[I] = Secret[I] then
    begin
      Marks[I] := 'B';
      Include(Used, I);
      Inc(Result.Bulls);
    end;
  end;
  for I := 0 to High(Guess) do
    for J := 0 to High(Secret) do
      if (Guess[I] = Secret[J]) and (Marks[I] = '-') and
        (Current.Rules.CowsAnywhere or not (J in Used)) then
      begin
        Marks[I] := 'C';
        Include(Used, J);
        Inc(Result.Cows);
      end;
  if Current.Rules.Answer = 'marks' then
    SetString(Result.Marks, PChar(@Marks), Length(Guess))
  else if Current.Rules.Answer = 'bulls' then
    Result.Cows := 0
  else if (Current.Rules.Answer = 'shared') and (Result.Bulls < Length(Guess)) then
  begin
    Inc(Result.Cows, Result.Bulls);
    Result.Bulls := 0;
  end;
end;

procedure Append(var Codes: TCodes; var Count: Integer; const Code: TCode);
begin
  if Count = Length(Codes) then
    SetLength(Codes, 2 * Count + 1);
  Codes[Count] := Code;
  Inc(Count);
end;

procedure AddCodes(const Start: TCode; Used: QWord; var Count: Integer);
var
  Digit: Integer;
begin
  if Length(Start) = Current.Rules.Length then
    Append(Current.Codes, Count, Start)
  else
    for Digit := Current.Rules.Lowest to Current.Rules.Highest do
      if (Current.Rules.Repeats or not Odd(Used shr Digit)) and
        (Current.Rules.LeadingZero or (Start <> nil) or (Digit > 0)) then
        AddCodes(Concat(Start, [Digit]), Used or (QWord(1) shl Digit), Count);
end;

function ReadCodes(const Path: string): TCodes;
var
  List: TextFile;
  Line: string;
  Count: Integer = 0;
begin
  Result := nil;
  Assign(List, Path);
  Reset(List);
  while not Eof(List) do
  begin
    ReadLn(List, Line);
    Append(Result, Count, CodeOf(Line));
  end;
  Close(List);
  SetLength(Result, Count);
end;

procedure ReadRules(const Words: TStringArray);
var
  Count: Integer = 0;
begin
  Current.Rules.Length := StrToInt(Words[1]);
  Current.Rules.Lowest := StrToInt(Words[2]);
  Current.Rules.Highest := StrToInt(Words[3]);
  Current.Rules.Repeats := Words[4] = '1';
  Current.Rules.LeadingZero := Words[5] = '1';
  if (Current.Codes = nil) and not TooLargeToList then
  begin
    AddCodes(nil, 0, Count);
    SetLength(Current.Codes, Count);
    Current.Guesses := Current.Codes;
  end;
end;

function CodesThatFit(const Codes: TCodes; const Turn: TTurn): TCodes;
var
  Code: TCode;
  Count: Integer = 0;
begin
  Result := nil;
  for Code in Codes do
    with Score(Turn.Guess, Code) do
      if (Bulls = Turn.Answer.Bulls) and (Cows = Turn.Answer.Cows) and
        (Marks = Turn.Answer.Marks) then
        Append(Result, Count, Code);
  SetLength(Result, Count);
end;

procedure ReadPosition(const Words: TStringArray);
var
  Size, Step, First, I, Place: Integer;
  Turn: TTurn;
  Line: string;
begin
  RandSeed := StrToInt(Words[1]);
  Size := Current.Rules.Length;
  Step := Size + 2 + Ord(Current.Rules.Answer = 'marks');
  Current.History := nil;
  Current.Candidates := Current.Codes;
  for I := 0 to StrToInt(Words[2]) - 1 do
  begin
    First := 3 + I * Step;
    Turn := Default(TTurn);
    SetLength(Turn.Guess, Size);
    for Place := 0 to Size - 1 do
      Turn.Guess[Place] := StrToInt(Words[First + Place]);
    Turn.Answer.Bulls := StrToInt(Words[First + Size]);
    Turn.Answer.Cows := StrToInt(Words[First + Size + 1]);
    if Current.Rules.Answer = 'marks' then
      Turn.Answer.Marks := Words[First + Size + 2];
    // Positions that come one after another share most of their turns, so this keeps its work.
    Line := string.Join(' ', Copy(Words, First, Step));
    if (I = Length(KnownTurns)) or (KnownTurns[I] <> Line) then
    begin
      SetLength(KnownTurns, I + 1);
      SetLength(KnownCandidates, I + 1);
      KnownTurns[I] := Line;
      KnownCandidates[I] := CodesThatFit(Current.Candidates, Turn);
    end;
    Current.History := Concat(Current.History, [Turn]);
    Current.Candidates := KnownCandidates[I];
  end;
  Current.Candidates := Copy(Current.Candidates);
end;

function Reply: string;
var
  Digit: Integer;
begin
  try
    Result := 'guess';
    for Digit in Guess(Current) do
      Result := Result + ' ' + IntToStr(Digit);
  except
    on Failure: Exception do
      Result := 'error ' + Failure.Message;
  end;
end;

var
  Line: string;
begin
  Current.Rules.Answer := 'bulls-cows';
  Current.Rules.HardMode := 'off';
  WriteLn('bullpen 2');
  while not Eof do
  begin
    ReadLn(Line);
    case Line.Split(' ')[0] of
      'option': Current.Options := Concat(Current.Options, [Line.Substring(Length('option '))]);
      'free_guesses': Current.Rules.FreeGuesses := True;
      'too_large_to_list': TooLargeToList := True;
      'answer': Current.Rules.Answer := Line.Split(' ')[1];
      'cows': Current.Rules.CowsAnywhere := Line = 'cows anywhere';
      'hard_mode': Current.Rules.HardMode := Line.Split(' ')[1];
      'words': Current.Codes := ReadCodes(Line.Substring(Length('words ')));
      'guesses': Current.Guesses := ReadCodes(Line.Substring(Length('guesses ')));
      'rules':
      begin
        ReadRules(Line.Split(' '));
        if TooLargeToList and NeedsLists then
          WriteLn('decline this game is too large to list, and it needs the candidates')
        else
          WriteLn('ready');
      end;
      'position':
      begin
        ReadPosition(Line.Split(' '));
        WriteLn(LineEnding + Reply);
      end;
    end;
  end;
end.
