// Reads MEGABYTES, the code of a separator, and which records to spoil (none, last or all). Prints as fast as it can.
#include <stdio.h>
#include <string.h>

int main(void) {
  static char block[50000];
  char fault[8];
  int megabytes, separator;
  if (scanf("%d %d %7s", &megabytes, &separator, fault) != 3) return 1;
  for (int i = 0; i < sizeof block; i += 10) {
    memcpy(block + i, strcmp(fault, "all") ? "123456789" : "123456780", 9);
    block[i + 9] = separator;
  }
  setbuf(stdout, 0);
  for (int left = megabytes * 20; left > 0; left--) {
    if (left == 1 && !strcmp(fault, "last")) block[sizeof block - 2] = '0';
    fwrite(block, 1, sizeof block, stdout);
  }
}
