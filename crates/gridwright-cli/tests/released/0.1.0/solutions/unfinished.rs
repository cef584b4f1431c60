fn solution(
