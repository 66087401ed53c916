# shellcheck shell=bash
# Commands and options are taken from the program's own help, so they are never out of date.

_callscope_cli_list_values() {
  case $1 in
    --by) echo function line loop file module ;;
    --chart) echo histogram plot sorted map ;;
    --color) echo module imbalance procedure ;;
    --curve) echo time speed-up efficiency ;;
    --delimiter) echo tab comma semicolon ;;
    --format) echo text csv tsv json ;;
    --group) echo thread rank node ;;
    --of) echo sum max lost ;;
    --scaling) echo strong weak ;;
    --section) echo cpu caches tlbs components memory executable libraries ;;
    --shape) echo rect wheel ;;
    --view) echo top-down bottom-up flat ;;
    -e | --event) [[ ${COMP_WORDS[1]} != record ]] || echo CPUTIME REALTIME ;;
  esac
}

_callscope_cli() {
  local program=${1/#\~/$HOME} current=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
  local words i

  for ((i = 2; i < COMP_CWORD; i++)); do
    if [[ ${COMP_WORDS[i]} == -- ]]; then
      ((i + 1 < COMP_CWORD)) || mapfile -t COMPREPLY < <(compgen -c -- "$current" | sort -u)
      return
    fi
  done

  # Bash makes three words of --option=value.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current != = ]] || current=

  if ((COMP_CWORD == 1)); then
    words=$(LC_ALL=C "$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
  elif [[ $current == -* ]]; then
    words=$(LC_ALL=C "$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
  else
    words=$(_callscope_cli_list_values "$option")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _callscope_cli callscope-cli
