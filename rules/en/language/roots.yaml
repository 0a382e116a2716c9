# How a word and its Penn tag give its root. The root of any other word is the word in lower case.
# irregular.tsv is looked in first. Then the first rule that fits is used: the word has one of its `tags` and
# one of its `endings`, and what is left ends in one of its `stems` (regular expressions; any stem if there are
# none). The root is that stem, less `drop` letters, plus `add`.

rules:
  # Plurals, and verbs in -s.
  - {tags: NNS NNPS VBZ, endings: "'s"}
  - tags: NNS NNPS VBZ
    endings: ies
    stems: >-
      ^. ^unt ^bel ^underl mov cook zomb hipp rook self calor brown freeb newb good yupp ^gen prair
      ^aunt bird boog ^cut group hood ^ind junk smooth sweet vegg ^auss comm bigg food ^old ^rever ^sort
      quick talk ^pix ^goal tough ^badd ^hom ^best ^book ^budg
    add: ie
  - {tags: NNS NNPS VBZ, endings: ies, add: y}
  - {tags: NNS NNPS VBZ, endings: s, stems: '(^|head|heart|back|tooth)ache [mu]stache ^cache ^niche cliche
      avalanche psyche douche ^(shoe|toe|foe|woe|hoe|joe|oboe|canoe|throe|aloe|floe) [a-z]{3}shoe tiptoe ^posse ^axe'}
  - {tags: NNS NNPS VBZ, endings: es, stems: 'ss [cs]h x zz tz o ^(bus|gas|plus|lens|bias|alias|atlas|canvas|iris)
      (vir|bon|camp|foc|stat|cens|circ|chor|geni|surpl|sin|fet|octop|syllab|cauc|consens)us'}
  - {tags: NNS, endings: ves, stems: '^(cal|hal|el|sel|wol|loa|lea|thie|scar|dwar|hoo) shel', add: f}
  - {tags: NNS, endings: ves, stems: '^li kni wi', add: fe}
  - {tags: NNS NNPS, endings: men, stems: '^ [a-z]{2}(?<!speci)(?<!abdo)', add: man}
  - {tags: NNS, endings: ses, stems: 'analy ^cri the diagno ^oa ^empha synop', add: sis}
  - {tags: NNS NNPS VBZ, endings: s, stems: '.[^su] [^s]au menu guru ^emu'}

  # Verbs in -ed and -ing.
  - {tags: VBD VBN, endings: ied, stems: '^. ^unt ^bel', add: ie}
  - {tags: VBD VBN, endings: ied, add: y}
  - {tags: VBG, endings: ying, stems: '^[dltv] ^unt underl', add: ie}
  - {tags: VBD VBN, endings: d, stems: '(gr|^fr|cr|ant|^p|^t|^kn|refer)ee'}
  - {tags: VBD VBN, endings: d, stems: ee, add: d}
  - tags: VBD VBN VBG
    endings: ed ing
    stems: >-
      ^(add|err|egg|ebb|purr|butt) boycott ^(bias|pilot|pivot|ballot|parrot|riot|combat|debut|input) (foc|cauc)us
      ^(sync|arc|bus|gas|sing|ring|bring|spring|string|swing|sting|cling|fling|sling|wing|ping|ding|hang|bang|gang)
      long (^stup|^sol|^val|^rap|^viv|^tim)id (ped|med)al orphan martyr chagrin
      (^vis|^revis|^ed|^cred|ccred|scred|lim|^ex|hib|nhab|^aud|benef|prof|pos|solic|^elic|her|mer|^orb|vom|spir)it
  - {tags: VBD VBN VBG, endings: ed ing, stems: '([bdgkmnprtv])\1 (contr|patr|ext|ann)[ou]ll quizz ^gass focuss
      (canc|trav|nrav|lab|mod|fu|lev|couns|chann|marv|exc|reb|p|quarr|tunn|funn|shov)ell(?<!spell) (sign|tot|equ|riv|di|ped|corr)all',
      drop: 1}
  - tags: VBD VBN VBG
    endings: ed ing
    stems: &silent_e >-
      [cuv] [^s]s [^z]z(?<!tz) [^gn]g [aeiu]ng [bcdfgkpstz]l
      (?<![aeiou])[aiouy][bdkm](?<!ossom)(?<!ottom)(?<!ustom)(?<!athom)(?<!ansom) u[ai][dk] (?<![aeiou])ed (sch|th)em
      (?<![aeiou])[aiouy]f (?<![aeiou])[aiouy]p(?<!velop)(?<!orship)(?<!ossip)(?<!allop)
      (?<![aeo])at (cre|nause|perme|deline)at (?<![aeiou])[iouy]t (quot|rout) (mplet|delet|eplet|compet|cret)
      (^t|^w|^p|^b|^h)ast
      (?<![aeiou])[aiouy]l(?<!ignal)(?<!total)(?<!rival)(?<!pencil)(?<!peril)(?<!spiral)(?<!rshal)
      (?<![aeiou])[aiu]n(?<!margin) (^|[^aeiou])(ph|cl|t|z|^h|^b|dr|cond|p|thr)on(?<!button) (v|^c)en(?<!even)(?<!liven)
      (?<![aeiou])[aiu]r(?<!murmur)(?<!sugar)(?<!ollar) qu[ai]r (^[bcgps]|st|sc|sh|sn|pl|ign|^ad|^p)or(?<!pastor)
      (adh|interf|rev|persev|coh)er [aeiou][a-z]*[^aeiour]r (brea|^ba|loa|soo|see|clo|wri)th
      ^(ach|cach|ey|dy|ow|aw|ax|ag|ap|ic)
    add: e
  - {tags: VBD VBN VBG, endings: ed ing, stems: '[aeiouy].*'}

  # Comparatives and superlatives.
  - {tags: JJR JJS RBR RBS, endings: ier iest, add: y}
  - {tags: JJR JJS RBR RBS, endings: er est, stems: '([bdgmnt])\1(?<!odd)', drop: 1}
  - {tags: JJR JJS RBR RBS, endings: er est, stems: '^(young|strong|long|clever|bitter)'}
  - {tags: JJR JJS RBR RBS, endings: er est, stems: '^fre', add: e}
  - {tags: JJR JJS RBR RBS, endings: er est, stems: *silent_e, add: e}
  - {tags: JJR JJS RBR RBS, endings: er est, stems: '[aeiouy].*'}
