/* Symbols as other Fortran compilers write them. */
#define FUNCTION(name, symbol)                                                                     \
  void name (void) __asm__(symbol);                                                                \
  void name (void) {}

FUNCTION (intel_module, "ocean._")
FUNCTION (intel_procedure, "ocean_mp_step_")
FUNCTION (not_of_a_module, "set_mp_grid_")
FUNCTION (flang_procedure, "_QMatmosPstep")
FUNCTION (flang_internal, "_QMatmosSupperFstepPmix")
FUNCTION (flang_region, "_QMatmosPstep..omp_par.1")
