library_sources += files('cs-finding-words.c', 'cs-findings-table.c', 'cs-kernel-words.c')
