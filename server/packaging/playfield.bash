# Completion for bash. Commands, options and methods all come from the program's own help.
_playfield() {
    local program=$1 typed=$2 previous=$3 command=${COMP_WORDS[1]} words=
    if [ "$COMP_CWORD" = 1 ]; then
        words="--help --version $("$program" --help | awk '$1 == "playfield" { print $2 }')"
    elif [[ $typed == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | awk '$1 ~ /^--/ { print $1 }')
    elif [ "$previous" = call ]; then
        words=$("$program" call --help | awk 'listing { print $1 } /^Methods:/ { listing = 1 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -o default -F _playfield playfield
