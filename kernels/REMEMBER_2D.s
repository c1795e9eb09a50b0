# Written by `cargo xtask kernels`.
lw $9, 12($4)
lw $2, 8($5)
lw $8, 16($4)
lw $3, 0($5)
lw $10, 4($5)
lw $5, 12($6)
lw $4, 0($4)
lw $6, 16($6)
addu $7, $4, $7
lui $11, 7
ori $11, $11, 65528
addu $8, $9, $8
addu $3, $8, $3
addu $12, $3, $2
222:
lw $9, 0($7)
lw $3, 4($7)
lw $2, 12($7)
andi $3, $3, 65535
mult $10, $3
subu $2, $2, $6
lw $3, 8($7)
mflo $8
and $9, $9, $11
addu $7, $4, $9
addu $8, $12, $8
sw $2, 4($8)
subu $2, $3, $5
bne $9, $0, 222b
sw $2, 0($8)
242:
move $2, $0
jr $31
addiu $29, $29, 0
