executable('stalls', 'stalls.c', dependencies: window_dep, build_by_default: false)
