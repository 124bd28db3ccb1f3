# offers.zsh FOLDER LINE: prints what zsh offers when Tab follows LINE, with the completions of FOLDER.
# Completion works only at a terminal, so this types at a second shell, which notes each match that is added.

zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1:A} \$fpath); autoload compinit; compinit -u -d ./zcompdump; : >offers"
zpty -w shell 'compadd() { local -a found; [[ ${@[1,(i)(-|--)]} == *-[OAD]\ * ]] || builtin compadd -O found "$@"; print -rl -- $found >>offers; builtin compadd "$@" }'
zpty -w shell 'offer() { zle complete-word; BUFFER=exit; zle accept-line }; zle -N offer; bindkey "^I" offer; print REA""DY'
zpty -r shell seen '*READY*'
zpty -n -w shell "$2"$'\t'
zpty -r shell >/dev/null
cat offers
