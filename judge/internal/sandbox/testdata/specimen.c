// A program that behaves, or misbehaves, as its first argument says. It exits 1 when the system refuses.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int recurse(long depth) {
  volatile char frame[64] = {0};
  return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

static void touch(long megabytes) { memset(malloc(megabytes << 20), 1, megabytes << 20); }

static void *hoard(void *megabytes) {
  usleep(100000);
  touch((long)megabytes);
  for (;;) pause();
}

int main(int argc, char **argv) {
  long n = argc > 2 ? atol(argv[2]) : 0;
#define ON(name) if (!strcmp(argv[1], name))
  ON("null") return *(volatile int *)0;
  ON("abort") abort();
  ON("spin") for (;;) {}
  ON("work") while (clock() < n * (CLOCKS_PER_SEC / 1000)) {}
  ON("recurse") recurse(n);
  ON("touch") touch(n);
  ON("reserve") if (mmap(0, 8L << 30, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) return 1;
  ON("apart") { fork(); touch(n); pause(); }
  ON("leave") { pthread_t other; pthread_create(&other, 0, hoard, (void *)n); pthread_exit(0); }
  ON("print") for (char block[3000] = {0}; n--;) if (write(1, block, sizeof block) < 0) return 1;
  ON("shared") {
    touch(n);
    for (int i = 0; i < 3; i++) if (fork() == 0) pause();
    usleep(300000);
  }
  ON("daemon") {
    if (fork() == 0) { setsid(); if (fork() == 0) pause(); return 0; }
    wait(0);
  }
  ON("fds") {
    int open = 0;
    for (int fd = 0; fd < 1024; fd++) open += fcntl(fd, F_GETFD) >= 0;
    return printf("%d\n", open) < 0;
  }
  ON("nonblock") {
    printf("%d\n", fcntl(1, F_GETFL) & O_NONBLOCK);
    return fcntl(1, F_SETFL, O_NONBLOCK);
  }
  ON("forks") while (n--) { int pid = fork(); if (pid < 0) return 1; if (pid == 0) pause(); }
  ON("files") {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    while (n--) if (dup(0) < 0) return 1;
  }
  ON("memfd") if (memfd_create("hidden", 0) < 0) return 1;
  ON("tcp") {
    struct sockaddr_in to = {AF_INET, htons(n), {htonl(INADDR_LOOPBACK)}};
    if (connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to)) return 1;
  }
  ON("unix") {
    struct sockaddr_un to = {AF_UNIX};
    strcpy(to.sun_path + 1, argv[2]);
    if (connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, offsetof(struct sockaddr_un, sun_path) + 1 + strlen(argv[2]))) return 1;
  }
  puts("ok");
}
