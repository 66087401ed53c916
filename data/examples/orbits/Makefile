# SPDX-License-Identifier: MIT
CFLAGS = -std=c11 -g -O2 -Wall -Wextra

orbits: orbits.c
	mpicc $(CFLAGS) -o $@ orbits.c -lm
