"""A short transcript of our own. Ann misses 8/5 6/5, and Bob doubles far too early."""

TRANSCRIPT = """\
; [Event "Club night"]
; [EventDate "2031.05.04"]

 3 point match

 Game 1
 Ann : 0                         Bob : 0
  1) 31: 24/23 6/3               65: 24/13
  2) 64: 13/3                     Doubles => 2
  3)  Drops                       Wins 1 point

 Game 2
 Ann : 0                         Bob : 1
  1)                             42: 8/4 6/4
  2) 61: 13/7 8/7                21: 13/11 24/23
  3) 55: 13/3(2)
      Wins 1 point
"""

SAVED_POSITION = """\
(;FF[4]GM[6]MI[length:7][game:0][ws:1][bs:3]PW[Ann]PB[Bob]RU[Crawford]
;PL[B]AE[a:y]AW[c][f][f]AB[x][t][t]
;CV[2]
;CP[b])
"""

COMMENTED = r"""(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[Ann]PB[Bob]GC[The final]
;W[31xwfc]C[Make the point [really\]]
;B[65aggl])
"""
