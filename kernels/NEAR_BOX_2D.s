# Written by `cargo xtask kernels`.
lw $2, 0($4)
lw $4, 12($6)
lw $10, 16($5)
lw $11, 12($5)
lw $8, 0($5)
lw $3, 16($6)
lw $5, 4($5)
addu $9, $2, $7
addiu $14, $11, 2
addiu $13, $10, 2
addu $12, $8, $4
lui $4, 7
ori $10, $4, 65528
addu $11, $5, $3
222:
lw $4, 8($9)
lw $3, 12($9)
lw $6, 20($9)
subu $8, $4, $12
sra $4, $8, 31
subu $5, $3, $11
sra $3, $5, 31
xor $3, $5, $3
lw $7, 16($9)
sra $5, $6, 31
xor $4, $8, $4
xor $5, $6, $5
subu $3, $3, $5
subu $3, $3, $13
lw $6, 0($9)
sra $5, $7, 31
xor $5, $7, $5
subu $4, $4, $5
subu $4, $4, $14
and $3, $4, $3
bltz $3, 472f
and $4, $6, $10
482:
bne $4, $0, 222b
addu $9, $2, $4
242:
move $2, $0
jr $31
addiu $29, $29, 0
472:
lui $3, 8
or $3, $6, $3
b 482b
sw $3, 0($9)
