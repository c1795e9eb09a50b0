# Written by `cargo xtask kernels`.
lw $9, 12($5)
lw $2, 0($4)
lw $8, 4($5)
lw $4, 0($5)
lw $3, 12($6)
lw $5, 16($6)
addu $3, $4, $3
addiu $4, $9, 2
addu $13, $2, $7
lui $6, 7
ori $14, $6, 65528
addu $15, $8, $5
202:
lw $8, 16($13)
lw $5, 8($13)
lw $6, 12($13)
subu $11, $5, $3
sra $5, $11, 31
sra $7, $8, 31
xor $5, $11, $5
xor $8, $8, $7
lw $9, 20($13)
subu $5, $5, $8
subu $10, $6, $15
sra $6, $10, 31
xor $6, $10, $6
subu $5, $5, $4
lw $12, 0($13)
sra $7, $9, 31
xor $7, $9, $7
subu $6, $6, $7
subu $6, $6, $4
and $5, $5, $6
bltz $5, 472f
nop
482:
bltz $5, 592f
and $6, $12, $14
602:
bne $6, $0, 202b
addu $13, $2, $6
222:
move $2, $0
jr $31
addiu $29, $29, 0
472:
mult $11, $11
mfhi $5
nop
nop
mult $10, $10
mfhi $6
addu $6, $5, $6
nop
mult $4, $4
mfhi $5
subu $5, $6, $5
addu $6, $8, $7
mult $6, $6
mfhi $6
subu $5, $5, $6
b 482b
addiu $5, $5, -2
592:
lui $5, 8
or $5, $12, $5
b 602b
sw $5, 0($13)
