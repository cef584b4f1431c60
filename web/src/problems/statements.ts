import type { Problem } from "gridwright";

interface Statement {
  title: string;
  judge: string;
  number: number;
  asks: string;
  input: string;
}

export const STATEMENTS: Readonly<Record<Problem, Statement>> = {
  sharks: {
    title: "Sharks",
    judge: "BOJ",
    number: 19237,
    asks: "Sharks leave scents, and where they meet the lowest number stays. At which tick is shark 1 alone?",
    input:
      "N M k, then N rows of the board, the M headings, and four rows of preferences for each shark.",
  },
  racetrack: {
    title: "Racetrack",
    judge: "Programmers",
    number: 67259,
    asks: "A step costs 100, and a corner 500 more. What is the cheapest track from the top left to the bottom right?",
    input: "The board as an array or as plain rows, with 0 for open and 1 for a wall.",
  },
  keys: {
    title: "Keys",
    judge: "BOJ",
    number: 9328,
    asks: "A key opens every door with its letter. How many documents can be reached from outside the building?",
    input:
      "The number of cases. Each has h w, h rows, and the keys held or 0. Rows hold floor (.), walls (*), documents ($), doors (A–Z) and keys (a–z).",
  },
  monkey: {
    title: "Monkey",
    judge: "BOJ",
    number: 1600,
    asks: "A monkey steps, or at most K times jumps as a knight. How few moves lead from the top left to the bottom right?",
    input: "K, then W H, then H rows with 0 for open and 1 for a wall.",
  },
};
