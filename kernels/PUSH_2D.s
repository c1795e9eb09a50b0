# Written by `cargo xtask kernels`.
lw $6, 8($4)
lw $2, 0($4)
ori $5, $0, 36
lui $3, 7
mult $6, $5
lw $5, 28($4)
addiu $11, $4, 48
mflo $4
addu $10, $11, $4
ori $12, $3, 65528
ori $13, $5, 1
192:
lw $3, 0($11)
addu $9, $2, $7
mult $3, $13
lw $5, 4($11)
lw $8, 0($9)
addiu $11, $11, 36
mfhi $4
sra $3, $3, 31
subu $7, $4, $3
mult $5, $13
lw $4, 16($9)
lw $3, 20($9)
sra $5, $5, 31
mfhi $6
addu $4, $4, $7
subu $5, $6, $5
sw $4, 16($9)
addu $3, $3, $5
and $7, $8, $12
bne $11, $10, 192b
sw $3, 20($9)
212:
move $2, $7
jr $31
addiu $29, $29, 0
