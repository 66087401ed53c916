#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

/* All that the sampler knows of x86-64 and AArch64. Registers have their DWARF numbers. */

#if defined(__x86_64__)
#define CS_N_REGISTERS 17
#define CS_FP 6
#define CS_SP 7
#define CS_CALL_PUSHES true
#elif defined(__aarch64__)
#define CS_N_REGISTERS 32
#define CS_FP 29
#define CS_SP 31
#define CS_CALL_PUSHES false
#endif

typedef struct
{
  uintptr_t values[CS_N_REGISTERS];
  uint32_t known; /* a bit for each. An unknown stack pointer is still a lower bound */
  bool is_return; /* @pc follows a call, instead of having been interrupted */
  uintptr_t pc;
} CsRegisters;

void cs_registers_init (CsRegisters *self, const ucontext_t *context);

/* Captures the registers of the function that this is inlined into. They lead to its callers until
 * it returns. */
__attribute__ ((always_inline)) static inline void
cs_registers_capture (CsRegisters *self)
{
#if defined(__x86_64__)
  __asm__ volatile("movq %%rbx, 24(%1); movq %%rbp, 48(%1); movq %%rsp, 56(%1);"
                   "movq %%r12, 96(%1); movq %%r13, 104(%1); movq %%r14, 112(%1);"
                   "movq %%r15, 120(%1); leaq 0(%%rip), %0; nop"
                   : "=a"(self->pc)
                   : "r"(self->values)
                   : "memory");
  self->known = 0xf0c8;
#else
  __asm__ volatile("stp x19, x20, [%1, 152]; stp x21, x22, [%1, 168]; stp x23, x24, [%1, 184];"
                   "stp x25, x26, [%1, 200]; stp x27, x28, [%1, 216]; stp x29, x30, [%1, 232];"
                   "mov x16, sp; str x16, [%1, 248]; adr %0, ."
                   : "=r"(self->pc)
                   : "r"(self->values)
                   : "memory", "x16");
  self->known = 0xfff80000;
#endif
  self->is_return = false;
}

/* A saved return address without its pointer authentication code. */
uintptr_t cs_cpu_strip_pointer (uintptr_t address);

/* If @self is about to return from a signal handler, and unwind tables may not say so, sets it to
 * the registers that the signal interrupted. */
bool cs_registers_leave_handler (CsRegisters *self);

/* The functions below read machine code, up to this many bytes to either side of an address. */
#define CS_CODE_MARGIN 32

/* Whether a call returns to @address. @target gets where it goes, or 0 if it is indirect. */
bool cs_cpu_follows_call (uintptr_t address, uintptr_t *target);

/* If the code at @address is a PLT stub, the slot that holds its destination; otherwise 0. */
uintptr_t cs_cpu_find_stub_slot (uintptr_t address);

/* If @self was interrupted in a PLT stub, sets it to the stub's caller. */
bool cs_registers_leave_stub (CsRegisters *self);

/* Whether the code from @start to @end seems to hold a jump to @target, as a tail call does. */
bool cs_cpu_jumps_to (uintptr_t start, uintptr_t end, uintptr_t target);

/* Whether @address seems to lie in a loop that does nothing but wait. */
bool cs_cpu_is_spinning (uintptr_t address);

/* Whether the signal came as a system call returned. */
bool cs_cpu_is_after_system_call (const ucontext_t *context);
