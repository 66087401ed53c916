app_resources += gnome.compile_resources('formulas-resources', 'formulas.gresource.xml',
  c_name: 'cs_formulas',
)
