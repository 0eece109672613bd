import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

/** A lootrace bot that goes as far as it can, and takes the most valuable loot. */
public class Starter {
  /** A move is move#STEPS#ITEM#TO#EFFECT#VICTIMS. */
  static int scoreMove(String[] move) {
    return Integer.parseInt(move[3]);
  }

  /** A drop is drop#ID#CODE#ITEM#QUANTITY#WEIGHT#VALUE#SOURCE#SQUARE. */
  static int scoreDrop(String[] drop) {
    return Integer.parseInt(drop[4]) * Integer.parseInt(drop[6]);
  }

  /** Answers each question with the choice that scores best. */
  public static void main(String[] args) {
    Scanner input = new Scanner(System.in, "UTF-8");
    List<Integer> scores = new ArrayList<>();
    while (input.hasNextLine()) {
      String[] fields = input.nextLine().split("#", -1);
      if (fields[0].equals("move")) {
        scores.add(scoreMove(fields));
      } else if (fields[0].equals("drop")) {
        scores.add(scoreDrop(fields));
      } else if (fields[0].equals("end")) {
        System.out.println(scores.indexOf(Collections.max(scores)));
        scores.clear();
      }
    }
  }
}
