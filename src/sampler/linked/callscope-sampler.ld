/* Added to the linker's own script for a static program. Such a program is one file, so the code
 * that the sampler would tell by its library's name is gathered between marks. */
SECTIONS
{
  .callscope :
  {
    __callscope_sampler = .;
    */callscope-sampler.o(.text .text.*)
    */callscope-sampler.entries:*(.text .text.*)
    __callscope_openmp = .;
    */libgomp.a:*(.text .text.*)
    */libomp.a:*(.text .text.*)
    */libiomp5.a:*(.text .text.*)
    __callscope_system = .;
    */libc.a:*(.text .text.*)
    */libdl.a:*(.text .text.*)
    */libpthread.a:*(.text .text.*)
    __callscope_mpi = .;
    */libmpi.a:*(.text .text.*)
    */libmpi_*.a:*(.text .text.*)
    */libmpich.a:*(.text .text.*)
    */libmpich_*.a:*(.text .text.*)
    */libpmi.a:*(.text .text.*)
    */libpmi2.a:*(.text .text.*)
    */libpmix.a:*(.text .text.*)
    */libopen-pal.a:*(.text .text.*)
    */libopen-rte.a:*(.text .text.*)
    */libevent.a:*(.text .text.*)
    */libevent_core.a:*(.text .text.*)
    */libfabric.a:*(.text .text.*)
    */libpsm_infinipath.a:*(.text .text.*)
    */libpsm2.a:*(.text .text.*)
    */libucp.a:*(.text .text.*)
    */libucs.a:*(.text .text.*)
    */libuct.a:*(.text .text.*)
    */libuct_*.a:*(.text .text.*)
    __callscope_end = .;
  }
}
INSERT AFTER .text;

/* Before glibc 2.34, GCC's C++ and Fortran libraries refer to these weakly, and call them as soon as
 * the program has any of libpthread, which the sampler needs. */
EXTERN (pthread_cancel pthread_cond_broadcast pthread_cond_destroy pthread_cond_init
        pthread_cond_signal pthread_cond_timedwait pthread_cond_wait pthread_detach pthread_equal
        pthread_getspecific pthread_key_delete pthread_mutex_destroy pthread_mutex_timedlock
        pthread_mutex_trylock pthread_mutexattr_destroy pthread_mutexattr_init
        pthread_mutexattr_settype)
