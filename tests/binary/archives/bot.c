/* A player that does as its first argument says, and that only a kill can end unless it crashes. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int count, char **arguments) {
    char line[4096];
    if (strcmp(arguments[1], "crash") == 0) {
        fputs("oops\n", stderr);
        return 3;
    }
    while (strcmp(arguments[1], "play") == 0 && fgets(line, sizeof line, stdin)) {
        if (strcmp(line, "end#ask\n") == 0) {
            puts("0");
            fflush(stdout);
        }
    }
    Sleep(INFINITE);
}
